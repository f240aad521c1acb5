import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol Base: DistributedTargetInvocationResultHandler {}
extension Base { func onReturn<V: Codable>(value: V) async throws {} }
struct Han: Base {
  typealias SerializationRequirement = Codable
  func onReturnVoid() async throws {}
  func onThrow<E: Error>(error: E) async throws {}
}
