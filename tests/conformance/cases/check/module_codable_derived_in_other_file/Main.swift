import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
struct A { var n: Int }
distributed actor X {
  distributed func f(a: A) {}
}
