import Distributed
distributed actor A {
  typealias ActorSystem = any DistributedActorSystem
}
