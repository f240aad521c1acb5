import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem { distributed func f() }
actor S:
   P {
  func f() {}
}
