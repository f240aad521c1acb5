import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
public distributed actor A {
}
public distributed actor B {
  typealias ActorSystem = LocalTestingDistributedActorSystem
}
