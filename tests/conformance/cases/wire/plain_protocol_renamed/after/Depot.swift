import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Mail: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
  distributed func send(copies: Int) -> Int
}

distributed actor Depot: Mail {
  distributed func send(copies: Int) -> Int { copies }
}
