import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
class Base { func onReturn<V: Codable>(value: V) async throws {} }
class Han: Base, DistributedTargetInvocationResultHandler {
  typealias SerializationRequirement = Codable
  func onReturnVoid() async throws {}
  func onThrow<E: Error>(error: E) async throws {}
}
