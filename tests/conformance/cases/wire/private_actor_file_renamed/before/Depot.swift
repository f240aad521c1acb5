import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

private distributed actor Depot {
  distributed func send(copies: Int) -> Int { copies }
}
