import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
@globalActor actor G { static let shared = G() }
@G
public
distributed
actor
A {}
@MainActor extension A { distributed func f() {} }
