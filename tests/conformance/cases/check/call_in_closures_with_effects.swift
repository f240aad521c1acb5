import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Pump {
  distributed func rate() -> Int { 1 }
}

func now(_ work: () -> Void) {}
func eventually(_ work: () async -> Void) async {}
func attempt(_ work: () async throws -> Void) async rethrows {}

func drive(_ pump: Pump, others: [Pump]) async throws {
  now {
    _ = try? await pump.rate()
  }
  now {
    _ = try? pump.rate()
  }
  await eventually {
    _ = try await pump.rate()
  }
  await attempt {
    _ = try await pump.rate()
  }
  _ = try await others
    .map {
      try await $0.rate()
    }
  let declared = { () async -> Int in
    try await pump.rate()
  }
  let inferred = { try await pump.rate() }
  _ = await inferred()
  _ = await declared()
  await withTaskGroup(of: Int.self) { group in
    group.addTask {
      try await pump.rate()
    }
  }
}
