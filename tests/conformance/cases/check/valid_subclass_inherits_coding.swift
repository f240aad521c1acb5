import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
class Base: Codable {}
final class Sub: Base { var f: () -> Void = {} }
distributed actor A { distributed func f(x: Sub) {} }
