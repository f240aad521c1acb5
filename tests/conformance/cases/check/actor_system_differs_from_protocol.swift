import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol P: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem { }
final class Sys: DistributedActorSystem {
  typealias ActorID = Int
  typealias InvocationEncoder = Enc
  typealias InvocationDecoder = Dec
  typealias ResultHandler = Han
  typealias SerializationRequirement = Codable
  func resolve<A: DistributedActor>(id: Int, as actorType: A.Type) throws -> A? where A.ID == Int { nil }
  func assignID<A: DistributedActor>(_ actorType: A.Type) -> Int where A.ID == Int { 0 }
  func actorReady<A: DistributedActor>(_ actor: A) where A.ID == Int {}
  func resignID(_ id: Int) {}
  func makeInvocationEncoder() -> Enc { fatalError() }
  func remoteCall<A, E, R>(on actor: A, target: RemoteCallTarget, invocation: inout Enc, throwing: E.Type, returning: R.Type) async throws -> R where A: DistributedActor, A.ID == ActorID, E: Error, R: Codable { fatalError() }
  func remoteCallVoid<B, F>(on a: B, target t: RemoteCallTarget, invocation i: inout InvocationEncoder, throwing e: F.Type) async throws where B: DistributedActor, B.ID == ActorID, F: Error {}
}
struct Enc: DistributedTargetInvocationEncoder {
  typealias SerializationRequirement = Codable
  mutating func recordGenericSubstitution<T>(_ type: T.Type) throws {}
  mutating func recordArgument<V: Codable>(_ argument: RemoteCallArgument<V>) throws {}
  mutating func recordReturnType<R: Codable>(_ type: R.Type) throws {}
  mutating func recordErrorType<E: Error>(_ type: E.Type) throws {}
  mutating func doneRecording() throws {}
}
struct Dec: DistributedTargetInvocationDecoder {
  typealias SerializationRequirement = Codable
  mutating func decodeGenericSubstitutions() throws -> [Any.Type] { [] }
  mutating func decodeNextArgument<V: Codable>() throws -> V { fatalError() }
  mutating func decodeErrorType() throws -> Any.Type? { nil }
  mutating func decodeReturnType() throws -> Any.Type? { nil }
}
struct Han: DistributedTargetInvocationResultHandler {
  typealias SerializationRequirement = Codable
  func onReturn<V: Codable>(value: V) async throws {}
  func onReturnVoid() async throws {}
  func onThrow<E: Error>(error: E) async throws {}
}
distributed actor A: P { typealias ActorSystem = Sys }
