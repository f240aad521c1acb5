import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
final class Sys: DistributedActorSystem {
  typealias ActorID = Int
  typealias InvocationEncoder = Wire
  typealias InvocationDecoder = Wire
  typealias ResultHandler = Wire
  typealias SerializationRequirement = any Message
  func resolve<A: DistributedActor>(id: Int, as actorType: A.Type) throws -> A? where A.ID == Int { nil }
  func assignID<A: DistributedActor>(_ actorType: A.Type) -> Int where A.ID == Int { 0 }
  func actorReady<A: DistributedActor>(_ actor: A) where A.ID == Int {}
  func resignID(_ id: Int) {}
  func makeInvocationEncoder() -> InvocationEncoder { fatalError() }
  func remoteCall<A, E, R>(on actor: A, target: RemoteCallTarget, invocation: inout Wire, throwing: E.Type, returning: R.Type) async throws -> R where A: DistributedActor, A.ID == ActorID, E: Error, R: Message { fatalError() }
  func remoteCallVoid<B, F>(on a: B, target t: RemoteCallTarget, invocation i: inout InvocationEncoder, throwing e: F.Type) async throws where B: DistributedActor, B.ID == ActorID, F: Error {}
}
protocol Message: Sendable {}
final class Wire: DistributedTargetInvocationEncoder, DistributedTargetInvocationDecoder, DistributedTargetInvocationResultHandler {
  typealias SerializationRequirement = Message
  func recordGenericSubstitution<T>(_ type: T.Type) {}
  func recordArgument(_ argument: RemoteCallArgument<some Message>) throws {}
  func recordReturnType<R: SerializationRequirement & Sendable>(_: R.Type) throws {}
  func recordErrorType<E>(_ type: E.Type) {}
  func doneRecording() {}
  func decodeGenericSubstitutions() -> [any Any.Type] { [] }
  func decodeNextArgument<V>() throws -> V where V: Message { fatalError() }
  func decodeErrorType() throws -> (any Any.Type)? { nil }
  func decodeReturnType() throws -> Optional<Any.Type> { nil }
  func onReturn(value: some Message) async throws {}
  func onReturnVoid() {}
  func onThrow(error: some Error) {}
}
