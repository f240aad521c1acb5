import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Kiln {
  distributed func heat() -> Int { 900 }
  distributed func fire() async {}
  distributed var isHot: Bool { true }
}

func glance(at kiln: Kiln) throws {
  _ = try kiln
    .heat()
  _ = try
    await
    kiln
    .isHot
  try await
    kiln
    .fire()
}

struct Panel {
  let kiln: Kiln
  var reading: Int { (try? kiln.heat()) ?? 0 }
  var later: Int { get async throws { try await kiln.heat() } }
  var unhandled: Int { get async { try await kiln.heat() } }
  var level = 0 {
    didSet { _ = try? kiln.heat() }
  }

  func start() {
    async let heat = kiln.heat()
    Task { try await kiln.fire() }
  }
}
