import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Depot<Item: Codable> {
  distributed func count(_ items: [Item]) -> Int { items.count }
}
