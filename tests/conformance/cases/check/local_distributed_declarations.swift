import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

func tidy() {
  distributed struct Bin {}
  distributed class Box {}
  distributed typealias Count = Int
  distributed actor Sweeper {}
}
