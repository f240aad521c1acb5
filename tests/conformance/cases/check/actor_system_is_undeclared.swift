import Distributed
distributed actor A {
  typealias ActorSystem = Nowhere
}
