protocol DistributedActor {}
struct DistributedActorSystem: DistributedActor { var distributed = 1; let id = 2 }
func f(distributed: Int) -> Int { distributed }
@propertyWrapper struct Resolvable { var wrappedValue = 0 }
struct S { @Resolvable var x: Int }
