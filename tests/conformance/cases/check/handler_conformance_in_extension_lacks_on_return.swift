import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
struct Han {
}
extension Han:
  DistributedTargetInvocationResultHandler {
  typealias SerializationRequirement = Codable
  func onReturnVoid() async throws {}
  func onThrow<E: Error>(error: E) async throws {}
}
