import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
extension A {
  distributed func a() {}
  distributed func b() async {}
}
distributed actor A {
  distributed func a() {}
  distributed func b() {}
}
