import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
actor S {}
extension S: DistributedActor { typealias ActorSystem = LocalTestingDistributedActorSystem }
final class C {}
extension C: DistributedActor { typealias ActorSystem = LocalTestingDistributedActorSystem }
