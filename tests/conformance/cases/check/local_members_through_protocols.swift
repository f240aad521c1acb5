import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@Resolvable
protocol Store: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  distributed func count() -> Int
}

extension Store {
  func audit() {}
  var summary: String { "\(count())" }
  nonisolated func name() -> String { "store" }
}

protocol Named {}

extension Named {
  func greet() {}
}

extension Named where Self: Store {
  func recount() -> Int { try! count() }
}

extension DistributedActor {
  func reset() {}
}

func inspect(_ stub: $Store, _ any: any Store, _ some: some Store & Named) async throws {
  await stub.audit()
  _ = await any.summary
  await some.audit()
  await any.reset()
  some.greet()
  _ = stub.name()
  _ = try await stub.count() + any.count() + some.count()
}
