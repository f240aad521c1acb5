// The actor system for one process. It retains each actor that becomes ready. Swift's makes no
// remote calls; this one carries them as JSON, for a run that is asked to be remote.

struct LocalTestingActorID: Hashable, Sendable, Codable {
    let id: String

    init(id: String) { self.id = id }
    init(parse id: String) { self.id = id }
    init(from decoder: any Decoder) throws { id = try String(from: decoder) }

    var address: String { id }

    func encode(to encoder: any Encoder) throws { try id.encode(to: encoder) }
}

typealias LocalTestingActorAddress = LocalTestingActorID

struct LocalTestingDistributedActorSystemError: DistributedActorSystemError {
    let message: String

    init(message: String) { self.message = message }
}

final class LocalTestingDistributedActorSystem: DistributedActorSystem, @unchecked Sendable {
    typealias ActorID = LocalTestingActorID
    typealias InvocationEncoder = LocalTestingInvocationEncoder
    typealias InvocationDecoder = LocalTestingInvocationDecoder
    typealias ResultHandler = LocalTestingInvocationResultHandler
    typealias SerializationRequirement = Codable

    /// Identifiers count from 1, so an array finds an actor and no call has to compile a dictionary.
    var _actors: [AnyObject?]
    var _isReceiving = false

    init() { _actors = [] }

    func _slot(of id: LocalTestingActorID) -> Int? {
        guard let number = Int._parse(id.id, radix: 10), 0 < number, number <= _actors.count,
            Builtin.less(48, id.id._byte(0))
        else { return nil }
        return number - 1
    }

    func assignID<Act: DistributedActor>(_ actorType: Act.Type) -> LocalTestingActorID {
        _actors.append(nil)
        return LocalTestingActorID(id: _actors.count.description)
    }

    func actorReady<Act: DistributedActor>(_ actor: Act) where Act.ID == LocalTestingActorID {
        let object: AnyObject = actor
        if let slot = _slot(of: actor.id) { _actors[slot] = object }
    }

    func resignID(_ id: LocalTestingActorID) {
        guard let slot = _slot(of: id) else { return }
        // The actor's deinitializer may resign again, so it must outlive the write.
        let resigned: AnyObject? = _actors[slot]
        _actors[slot] = nil
        _ = resigned
    }

    func resolve<Act: DistributedActor>(id: LocalTestingActorID, as actorType: Act.Type) throws
        -> Act?
    {
        guard let slot = _slot(of: id), let object = _actors[slot] else {
            throw LocalTestingDistributedActorSystemError(
                message: "no local actor has the id \(id.id)")
        }
        guard let actor = object as? Act else {
            let name: String = Builtin.typeName(Act.self, qualified: false)
            throw LocalTestingDistributedActorSystemError(
                message: "the actor with the id \(id.id) is not a \(name)")
        }
        return _isReceiving ? nil : actor
    }

    func makeInvocationEncoder() -> LocalTestingInvocationEncoder {
        LocalTestingInvocationEncoder(_arguments: [], _substitutions: [])
    }

    func remoteCall<Act: DistributedActor, Err: Error, Res: Codable>(
        on actor: Act, target: RemoteCallTarget, invocation: inout LocalTestingInvocationEncoder,
        throwing errorType: Err.Type, returning returnType: Res.Type
    ) async throws -> Res where Act.ID == LocalTestingActorID {
        try _receive(await _deliver(invocation, to: actor, target))
    }

    func remoteCallVoid<Act: DistributedActor, Err: Error>(
        on actor: Act, target: RemoteCallTarget, invocation: inout LocalTestingInvocationEncoder,
        throwing errorType: Err.Type
    ) async throws where Act.ID == LocalTestingActorID {
        _ = try await _deliver(invocation, to: actor, target)
    }

    func _deliver<Act: DistributedActor>(
        _ invocation: LocalTestingInvocationEncoder, to proxy: Act, _ target: RemoteCallTarget
    ) async throws -> String where Act.ID == LocalTestingActorID {
        guard let actor = try resolve(id: proxy.id, as: Act.self) else { _failedUnwrap() }
        var decoder = LocalTestingInvocationDecoder(_invocation: invocation, system: self)
        let handler = LocalTestingInvocationResultHandler(_reply: _Reply(self))
        try await executeDistributedTarget(
            on: actor, target: target, invocationDecoder: &decoder, handler: handler)
        return try handler._reply.outcome.get()
    }

    /// An actor that arrives in a payload is a proxy, as it would be on another node.
    func _receive<Value: Decodable>(_ json: String) throws -> Value {
        _isReceiving = true
        defer { _isReceiving = false }
        return try _decodeJSON(json, system: self)
    }
}

func _decodeJSON<Value: Decodable>(_ json: String, system: Any) throws -> Value {
    let info = _UserInfo([CodingUserInfoKey.actorSystemKey: system])
    return try _CodingPlace(root: _parseJSON(json), info: info).decode()
}

struct LocalTestingInvocationEncoder: DistributedTargetInvocationEncoder {
    typealias SerializationRequirement = Codable

    var _arguments: [String]
    var _substitutions: [Any.Type]

    mutating func recordGenericSubstitution<T>(_ type: T.Type) throws { _substitutions.append(type) }
    mutating func recordErrorType<E: Error>(_ type: E.Type) throws {}
    mutating func recordReturnType<R: Codable>(_ type: R.Type) throws {}
    mutating func doneRecording() throws {}

    mutating func recordArgument<Value: Codable>(_ argument: RemoteCallArgument<Value>) throws {
        _arguments.append(try _encodeJSON(argument.value))
    }
}

final class LocalTestingInvocationDecoder: DistributedTargetInvocationDecoder {
    typealias SerializationRequirement = Codable

    var _invocation: LocalTestingInvocationEncoder
    let _system: LocalTestingDistributedActorSystem

    init(_invocation: LocalTestingInvocationEncoder, system: LocalTestingDistributedActorSystem) {
        self._invocation = _invocation
        _system = system
    }

    func decodeGenericSubstitutions() throws -> [Any.Type] { _invocation._substitutions }
    func decodeErrorType() throws -> Any.Type? { nil }
    func decodeReturnType() throws -> Any.Type? { nil }

    func decodeNextArgument<Argument: Codable>() throws -> Argument {
        try _system._receive(_invocation._arguments.removeFirst())
    }
}

final class _Reply {
    let system: LocalTestingDistributedActorSystem
    var outcome: Result<String, any Error> = .success("")

    init(_ system: LocalTestingDistributedActorSystem) { self.system = system }

    func carry<Failure: Error & Codable>(_ error: Failure) throws {
        let arrived: Failure = try system._receive(_encodeJSON(error))
        outcome = .failure(arrived)
    }
}

/// What is left of an error that cannot be encoded.
struct _RemoteError: DistributedActorSystemError, CustomStringConvertible {
    let description: String
}

struct LocalTestingInvocationResultHandler: DistributedTargetInvocationResultHandler {
    typealias SerializationRequirement = Codable

    let _reply: _Reply

    func onReturn<Success: Codable>(value: Success) async throws {
        _reply.outcome = .success(try _encodeJSON(value))
    }

    func onReturnVoid() async throws {}

    func onThrow<Err: Error>(error: Err) async throws {
        if let codable = error as? any Error & Codable { return try _reply.carry(codable) }
        _reply.outcome = .failure(_RemoteError(description: _describe(error, debug: false)))
    }
}
