import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Zone: String, Codable, CodingKeyRepresentable { case north, south }

struct Stock: Codable {
  var byName: [String: Int]
  var byShelf: [Int: Int]
  var byZone: [Zone: Int]
}

distributed actor Depot {
  distributed func restock(_ stock: Stock) {}
}
