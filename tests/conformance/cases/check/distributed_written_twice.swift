import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A { 
distributed distributed func f() {} }
distributed distributed actor B {}
