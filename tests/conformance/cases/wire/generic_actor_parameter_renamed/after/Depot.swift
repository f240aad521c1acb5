import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Depot<Good: Codable> {
  distributed func count(_ items: [Good]) -> Int { items.count }
}
