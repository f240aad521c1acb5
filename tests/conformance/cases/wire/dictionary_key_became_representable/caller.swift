try await remote(Depot.self).restock(
  Stock(byName: ["nails": -1], byShelf: [7: 1], byZone: [.north: 1, .south: 2]))
