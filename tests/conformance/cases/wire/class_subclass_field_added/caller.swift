try await remote(Depot.self).take(Load(parcel: Parcel(), label: Label(text: "a")))
