import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P { init(x: Int) async
 init(y: Int) async throws
 init(z: Int) async throws
 init(w: Int) }
distributed actor A: P, Decodable {
  init(x: Int) async { actorSystem = .init() }
  init(y: Int) async { actorSystem = .init() }
  init(z: Int) { actorSystem = .init() }
  init(w: Int) { self.init(z: 1) }
  init(from d: any Decoder) throws { actorSystem = .init() }
}
