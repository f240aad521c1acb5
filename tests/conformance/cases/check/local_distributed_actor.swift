import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
func f() {
  distributed actor A {
    distributed func g(x: inout Int) {}
    nonisolated let y = 1
  }
}
