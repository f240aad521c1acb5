import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: DistributedActor { associatedtype T }
distributed actor A: P {}
