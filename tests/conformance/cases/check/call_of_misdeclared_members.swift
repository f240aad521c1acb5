import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Gate {
  var isOpen = false
  nonisolated distributed func peek() -> Bool {
    isOpen
  }
  distributed func swing() {}
  func swing() async {}
}

func pass(_ gate: Gate) async throws {
  try await gate.swing()
  _ = await gate.peek()
}
