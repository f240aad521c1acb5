import Distributed
protocol P: DistributedActor { typealias ActorSystem = LocalTestingDistributedActorSystem }
distributed actor A: P {}
protocol Q: DistributedActor { associatedtype ActorSystem = LocalTestingDistributedActorSystem }
distributed actor B: Q {}
