import Distributed
enum Net { typealias System = LocalTestingDistributedActorSystem }
protocol Local: DistributedActor where Self.ActorSystem == Net.System {}
protocol Leaf: Local {}
typealias Both = Leaf & Sendable
distributed actor A: Both {}
distributed actor C { typealias ActorSystem = Distributed.LocalTestingDistributedActorSystem }
distributed actor D { typealias ActorSystem = System; typealias System = Net.System }
distributed actor E { typealias ActorSystem = A.ActorSystem }
distributed actor F<ActorSystem> where ActorSystem: DistributedActorSystem<any Codable> {}
protocol Aliased {}
extension Aliased { typealias ActorSystem = LocalTestingDistributedActorSystem }
distributed actor G: Aliased {}
protocol Flipped: DistributedActor where LocalTestingDistributedActorSystem == ActorSystem {}
distributed actor H: Flipped {}
struct Box<S: DistributedActorSystem<any Codable>> { distributed actor I { typealias ActorSystem = S } }
