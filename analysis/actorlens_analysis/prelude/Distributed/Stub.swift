// What `@Resolvable` makes its stubs conform to.

protocol _DistributedActorStub: DistributedActor {}
