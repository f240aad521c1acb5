import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

fileprivate distributed actor Depot {
  distributed func send(copies: Int) -> Int { copies }
}
