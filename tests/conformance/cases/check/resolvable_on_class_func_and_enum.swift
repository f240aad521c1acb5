import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
@available(macOS 15, *)
@Resolvable
public
class A {}
@Resolvable
func f() {}
@Resolvable enum E {}
