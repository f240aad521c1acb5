import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  distributed func a() {}
  distributed func b() {}
}
