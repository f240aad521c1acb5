import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Depot {
  distributed func send(copies: Int) -> Int { copies }
}
