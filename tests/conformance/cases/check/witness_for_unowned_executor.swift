import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  var unownedExecutor: UnownedSerialExecutor { fatalError() }
}
