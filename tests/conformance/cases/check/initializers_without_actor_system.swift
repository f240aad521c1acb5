import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  init() {
  }
  init(a: Int, actorSystem: ActorSystem) {
    if a > 0 { self.actorSystem = actorSystem }
  }
  init(b: Int, actorSystem: ActorSystem) {
    if b > 0 {
      return
    }
    self.actorSystem = actorSystem
  }
  init?(c: Int, actorSystem: ActorSystem) {
    return nil
  }
  init(d: Int) throws {
    throw CancellationError()
  }
  init(e: Int) {
    fatalError()
  }
  init(f: Int) {
    self.init()
  }
  init(g: Int, actorSystem: ActorSystem) {
    self.actorSystem = actorSystem
    self.id = actorSystem.assignID(A.self)
  }
  init(h: Int, s: ActorSystem) {
    self.actorSystem = s
    self.actorSystem = s
  }
  init(i: Int, s: ActorSystem) {
    print(id)
    actorSystem = s
  }
  init(j: Int, s: ActorSystem) async {
  }
  init(k: Int, s: ActorSystem) {
    print(self.actorSystem)
    actorSystem = s
  }
}
