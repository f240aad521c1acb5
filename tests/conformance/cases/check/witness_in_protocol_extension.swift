import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: Sendable { func a() async throws -> Int }
protocol D: DistributedActor, P where ActorSystem == LocalTestingDistributedActorSystem {}
extension D { func a() -> Int { 1 } }
distributed actor A: D {}
protocol E: DistributedActor, P where ActorSystem == LocalTestingDistributedActorSystem {}
extension E { distributed func a() -> Int { 1 } }
distributed actor B: E {}
