import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A: Comparable, CustomStringConvertible, CustomDebugStringConvertible {
  static func < (a: A, b: A) -> Bool { true }
  distributed var description: String { "" }
  nonisolated var debugDescription: String { "" }
  func hash(into hasher: inout Hasher) {}
}
