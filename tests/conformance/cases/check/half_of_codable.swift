import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Sent: Encodable {}
struct Received: Decodable {}
class Base {}
class Derived: Base {}

protocol Courier: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
    distributed func carry(_ value: Sent)
    distributed func change(_ value: inout Int)
}

distributed actor Post {
    distributed func send(_ value: Sent) {}
    distributed func receive() -> [Received] { [] }
    distributed func letter(_ value: Character) {}
    distributed func keyed(_ value: [String: Set<Character>]) {}
    distributed func encodable<T: Encodable & Sendable>(_ value: T) {}
    distributed func anything(_ value: Any) {}
    distributed func failure() -> Error? { nil }
    distributed func outcome() -> Result<Int, Never> { .success(1) }
    distributed func unwrapped(_ value: Sent!) {}
}
