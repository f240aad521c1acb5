import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {}
extension A {
  init(x: Int) {
    self.actorSystem = .init()
  }
}
