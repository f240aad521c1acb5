import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
class B {}
distributed actor A:
   B {}
