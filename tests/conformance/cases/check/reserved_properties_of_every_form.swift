import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  let actorSystem: LocalTestingDistributedActorSystem
}
distributed actor B {
  nonisolated var id: ID { fatalError() }
}
distributed actor C {
  public
  nonisolated
  var
   actorSystem: LocalTestingDistributedActorSystem { fatalError() }
}
distributed actor D {
  static let id = 1
  static var actorSystem: Int { 1 }
}
distributed actor E {
  func id() {}
  func actorSystem(x: Int) {}
}
