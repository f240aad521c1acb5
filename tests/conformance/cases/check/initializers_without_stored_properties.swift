import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  var x: Int
  let y: Int
  init(a: Int, actorSystem: ActorSystem) {
    x = 1
    y = 2
  }
  init(b: Int, actorSystem: ActorSystem) {
    self.actorSystem = actorSystem
    x = 1
  }
  init(c: Int, actorSystem: ActorSystem) {
    self.actorSystem = actorSystem
    print(id)
    x = 1; y = 2
  }
  init(d: Int, actorSystem: ActorSystem) {
  }
  init(e: Int, actorSystem: ActorSystem) {
    x = 1
    y = 2
    f()
  }
  init(f: Int, actorSystem: ActorSystem) {
    self.id = actorSystem.assignID(A.self)
    self.actorSystem = actorSystem
    x = 1; y = 2
  }
  init(g: Int, actorSystem: ActorSystem) {
    self.id = actorSystem.assignID(A.self)
    x = 1; y = 2
  }
  nonisolated func f() {}
}
