import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Depot<Item: Codable> {}

extension Depot where Item: Comparable {
  distributed func count(_ items: [Item]) -> Int { items.count }
}
