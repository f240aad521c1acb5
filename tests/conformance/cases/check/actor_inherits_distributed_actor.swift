import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {}
actor C: A {}
