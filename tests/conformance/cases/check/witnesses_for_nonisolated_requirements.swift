import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  nonisolated func a() async
  nonisolated func b() async
  nonisolated func c()
  nonisolated var d: Int { get async throws }
  nonisolated var e: Int { get }
  nonisolated func f() throws
  init(x: Int)
  subscript(i: Int) -> Int { get }
}
distributed actor A: P {
  func a() {}
  distributed func b() {}
  distributed func c() {}
  var d = 1
  let e = 1
  distributed func f() {}
  init(x: Int) { actorSystem = .init() }
  subscript(i: Int) -> Int { 1 }
}
