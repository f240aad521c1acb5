import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
struct S:
  DistributedActor {}
enum E: DistributedActor {}
