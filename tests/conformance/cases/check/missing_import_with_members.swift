public
distributed
actor A {
  typealias ActorSystem = LocalTestingDistributedActorSystem
  distributed func f() {}
  distributed var x: Int { 1 }
}
