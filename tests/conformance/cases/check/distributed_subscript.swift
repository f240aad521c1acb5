import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  distributed
  subscript(i: Int) -> Int { 1 }
}
