import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Ref<T>: Codable {}
final class Keyed<T: Hashable>: Codable {}
class Animal<T>: Codable {}

distributed actor Cache<Value: Codable> {}

distributed actor Desk {
  distributed func held<T: Codable & Hashable>(_ a: Keyed<T>) {}
  distributed func refined<T: BinaryInteger>(_ a: Keyed<T>) {}
  distributed func nested<T: Hashable>(_ a: Ref<Set<T>>) {}
  distributed func optional<T: Hashable>(_ a: Keyed<T>?) {}
  distributed func tuple<T>(_ a: Ref<(T, Int)>) {}
  distributed func bounded<T, U: Animal<T>>(_ a: U) {}
  distributed func actor<T: Codable>(_ a: Cache<T>, _ b: T) {}
  distributed func maybe() -> Self? { self }
}

extension Cache where Value: Hashable {
  distributed func keyed(_ a: Keyed<Value>) {}
}

@Resolvable protocol Directory: DistributedActor
where ActorSystem == LocalTestingDistributedActorSystem {
  distributed func keyed<T: Hashable>(_ a: Keyed<T>)
  distributed var count: Int { get }
}
