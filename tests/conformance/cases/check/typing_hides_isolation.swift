import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Safe {
  var code = 0
  distributed func put(_ coins: Int) {}
  distributed func count() -> Int { 0 }
}

func raid(_ safe: Safe) async throws {
  safe.put(
    coins:
      safe.count())
  Task {
    _ = safe.code
    safe.crack()
    safe.force()
  }
  let loot = safe.empty()
  safe.put(loot)
  _ = safe.code
}
