import Distributed
typealias DefaultDistributedActorSystem = Int
distributed actor A {
}
