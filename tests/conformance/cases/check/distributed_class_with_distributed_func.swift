import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed class C {
  distributed func f() {}
}
