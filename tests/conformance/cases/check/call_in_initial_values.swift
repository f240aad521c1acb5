import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Clock {
  distributed func now() -> Int { 0 }
  var ticks = 0
}

let clock = Clock(actorSystem: LocalTestingDistributedActorSystem())
let started = try await clock.now()

struct Stamp {
  var time = try? await clock.now()
  var ticks = clock.ticks
}

func log(at time: Int = try await clock.now()) async throws {}
