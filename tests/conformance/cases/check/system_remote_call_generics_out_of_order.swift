import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
public final class Sys: DistributedActorSystem, @unchecked Sendable {
  public struct ActorID: Hashable, Sendable, Codable {}
  public typealias SerializationRequirement = any Codable & Sendable
  public struct InvocationEncoder: DistributedTargetInvocationEncoder {
    public typealias SerializationRequirement = Sendable & Decodable & Encodable
    public mutating func recordGenericSubstitution(_: (some Any).Type) throws {}
    public mutating func recordArgument<V>(_ argument: RemoteCallArgument<V>) throws where V: Sendable, V: Codable {}
    public mutating func recordReturnType(_: (some Codable & Sendable).Type) throws {}
    public mutating func recordErrorType(_: (some Error).Type) throws {}
    public mutating func doneRecording() throws {}
  }
  public class InvocationDecoder: DistributedTargetInvocationDecoder {
    public typealias SerializationRequirement = Sys.SerializationRequirement
    public func decodeGenericSubstitutions() throws -> [Any.Type] { [] }
    public func decodeNextArgument<V: Codable & Sendable>() throws -> V { fatalError() }
    public func decodeErrorType() throws -> Any.Type? { nil }
    public func decodeReturnType() throws -> Any.Type? { nil }
  }
  public struct ResultHandler: DistributedTargetInvocationResultHandler {
    public typealias SerializationRequirement = Codable & Sendable
    public func onReturn<V: Codable & Sendable>(value: V) async throws {}
    public func onReturnVoid() async throws {}
    public func onThrow<E: Error>(error: E) async throws {}
  }
}
public extension Sys {
  func resolve<A>(id: ActorID, as _: A.Type) -> A? where A: DistributedActor, ActorID == A.ID { nil }
  func assignID(_: (some DistributedActor).Type) -> ActorID { ActorID() }
  func actorReady<A>(_ actor: A) {}
  func resignID(_ id: ActorID) {}
  func makeInvocationEncoder() -> InvocationEncoder { fatalError() }
  func remoteCall<A, R>(on actor: A, target: RemoteCallTarget, invocation: inout InvocationEncoder, throwing: (some Error).Type, returning: R.Type) async throws -> R where A: DistributedActor, A.ID == ActorID, R: Codable & Sendable { fatalError() }
  func remoteCallVoid<A>(on actor: A, target: RemoteCallTarget, invocation: inout InvocationEncoder, throwing: (some Error).Type) async throws where A: DistributedActor, A.ID == Sys.ActorID {}
}
