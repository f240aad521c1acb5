import Distributed
protocol P: DistributedActor {}
distributed actor A:
   P {}
distributed actor B {}
extension B: P {}
