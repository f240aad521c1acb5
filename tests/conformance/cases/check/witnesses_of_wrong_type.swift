import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol Store: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  distributed func read(_ key: String) -> Int
  distributed var size: Int { get }
}
distributed actor A: Store {
  distributed func read(_ key: String) -> Int? { nil }
  distributed var size: Int { 1 }
}
distributed actor B: Store {
  distributed func read(_ key: String) -> Int { 1 }
  distributed func size() -> Int { 1 }
}
distributed actor C: Store {
  static func read(_ key: String) -> Int { 1 }
  distributed var size: Int { 1 }
}
