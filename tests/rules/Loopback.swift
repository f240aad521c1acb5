import Distributed

/// Sends every call on a resolved reference through the real remote path, within one process.
final class Loopback: DistributedActorSystem, @unchecked Sendable {
    typealias ActorID = Int
    typealias SerializationRequirement = Codable
    typealias InvocationDecoder = Envelope

    struct Envelope: DistributedTargetInvocationEncoder, DistributedTargetInvocationDecoder {
        typealias SerializationRequirement = Codable
        var types: [Any.Type] = []
        var values: [Any] = []

        mutating func recordGenericSubstitution<T>(_ type: T.Type) throws { types.append(type) }
        mutating func recordArgument<V: Codable>(_ argument: RemoteCallArgument<V>) throws {
            values.append(argument.value)
        }
        mutating func recordReturnType<R: Codable>(_ type: R.Type) throws {}
        mutating func recordErrorType<E: Error>(_ type: E.Type) throws {}
        mutating func doneRecording() throws {}
        mutating func decodeGenericSubstitutions() throws -> [Any.Type] { types }
        mutating func decodeNextArgument<V: Codable>() throws -> V { values.removeFirst() as! V }
        mutating func decodeErrorType() throws -> Any.Type? { nil }
        mutating func decodeReturnType() throws -> Any.Type? { nil }
    }

    final class ResultHandler: DistributedTargetInvocationResultHandler {
        typealias SerializationRequirement = Codable
        var value: Any = ()

        func onReturn<V: Codable>(value: V) async throws { self.value = value }
        func onReturnVoid() async throws {}
        func onThrow<E: Error>(error: E) async throws { throw error }
    }

    private var actors: [any DistributedActor] = []

    func resolve<A: DistributedActor>(id: Int, as type: A.Type) throws -> A? where A.ID == Int { nil }
    func assignID<A: DistributedActor>(_ type: A.Type) -> Int where A.ID == Int { actors.count }
    func actorReady<A: DistributedActor>(_ actor: A) where A.ID == Int { actors.append(actor) }
    func resignID(_ id: Int) {}
    func makeInvocationEncoder() -> Envelope { Envelope() }

    func remoteCall<A: DistributedActor, E: Error, R: Codable>(
        on actor: A, target: RemoteCallTarget, invocation: inout Envelope, throwing: E.Type,
        returning: R.Type
    ) async throws -> R where A.ID == Int {
        try await deliver(actor.id, target, &invocation) as! R
    }

    func remoteCallVoid<A: DistributedActor, E: Error>(
        on actor: A, target: RemoteCallTarget, invocation: inout Envelope, throwing: E.Type
    ) async throws where A.ID == Int {
        _ = try await deliver(actor.id, target, &invocation)
    }

    private func deliver(_ id: Int, _ target: RemoteCallTarget, _ envelope: inout Envelope)
        async throws -> Any
    {
        let handler = ResultHandler()
        let actor = actors[id]
        try await executeDistributedTarget(
            on: actor, target: target, invocationDecoder: &envelope, handler: handler)
        return handler.value
    }
}

typealias DefaultDistributedActorSystem = Loopback
let system = Loopback()

func remote<A: DistributedActor>(_ actor: A) throws -> A where A.ActorSystem == Loopback {
    try A.resolve(id: actor.id, using: system)
}

@main struct Main {
    static func main() async throws { print(try await experiment()) }
}
