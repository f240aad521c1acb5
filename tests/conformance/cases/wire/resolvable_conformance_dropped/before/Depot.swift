import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@Resolvable
protocol Post: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  distributed func send(copies: Int) -> Int
}

distributed actor Depot: Post {
  distributed func send(copies: Int) -> Int { copies }
}
