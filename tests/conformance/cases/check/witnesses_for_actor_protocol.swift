import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  distributed func a()
  distributed func b()
  distributed func c() async throws
  func d()
  func e()
  func f() async
  func g() async throws
  nonisolated func h()
  distributed var i: Int { get }
  var j: Int { get }
  func k()
  distributed func l()
  nonisolated func m() async throws
  nonisolated func n() async throws
  distributed var o: Int { get }
  distributed func p() async throws
  var q: Int { get }
}
distributed actor A: P {
  func a() {}
  nonisolated func b() {}
  func c() {}
  func d() {}
  distributed func e() {}
  distributed func f() {}
  func g() {}
  func h() {}
  var i: Int { 1 }
  var j = 1
  nonisolated func k() {}
  distributed func l() {}
  func m() {}
  distributed func n() {}
  let o = 1
  nonisolated func p() {}
  distributed var q: Int { 1 }
}
