import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  let x: Int
  init(a: ActorSystem) async {
    actorSystem = a
  }
  init?(b: ActorSystem) {
    x = 1
  }
  init(c: ActorSystem) throws {
    x = 1
  }
  init(d: ActorSystem) throws {
    x = 1
    return
  }
  init(e: ActorSystem) async {
    x = 1
    return
  }
  init?(f: ActorSystem) async throws {
    x = 1
    if Bool.random() { return nil }
  }
  @MainActor init(g: ActorSystem) {
    x = 1
  }
  @MainActor init(h: ActorSystem) async {
    x = 1
  }
  nonisolated init(i: ActorSystem) async {
    x = 1
  }
  init(j: ActorSystem) {
    x = 1
    guard Bool.random() else {
      return
    }
    actorSystem = j
  }
  init(k: ActorSystem) async {
    actorSystem = k
    if Bool.random() {
      return
    }
    x = 1
  }
  init(l: ActorSystem) {
    x = 1
    print(self.id)
    print(self.id)
    print(self)
  }
}
