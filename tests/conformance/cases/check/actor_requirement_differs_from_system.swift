import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
distributed actor A {
  typealias ID = LocalTestingActorID
  typealias SerializationRequirement = Equatable
  distributed func f(x: Int) {}
}
