import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

typealias System = LocalTestingDistributedActorSystem

distributed actor Boiler {
  var pressure = 0
  func vent() {}
  distributed func report() {}

  init(actorSystem: System) {
    self.actorSystem = actorSystem
    pressure = 1
    Task { await self.vent() }
    Task { await self.report() }
    Task { try await self.report() }
  }

  init(warm actorSystem: System) async {
    self.actorSystem = actorSystem
    vent()
    Task { self.report() }
    Task.detached { await self.vent() }
  }

  init(spare: System) {
    self.init(actorSystem: spare)
    pressure = 2
  }

  @MainActor init(shown actorSystem: System) async {
    self.actorSystem = actorSystem
    pressure = 3
    await vent()
  }

  deinit { print(pressure) }
}
