// The actor system for one process. It retains each actor that becomes ready.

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

func _noRemoteCalls() -> Never { _trap("the local testing system makes no remote calls") }

final class LocalTestingDistributedActorSystem: DistributedActorSystem, @unchecked Sendable {
    typealias ActorID = LocalTestingActorID
    typealias InvocationEncoder = LocalTestingInvocationEncoder
    typealias InvocationDecoder = LocalTestingInvocationDecoder
    typealias ResultHandler = LocalTestingInvocationResultHandler
    typealias SerializationRequirement = Codable

    /// Identifiers count from 1, so an array finds an actor and no call has to compile a dictionary.
    var _actors: [AnyObject?]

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
        return actor
    }

    func makeInvocationEncoder() -> LocalTestingInvocationEncoder {
        LocalTestingInvocationEncoder(_unused: ())
    }

    func remoteCall<Act: DistributedActor, Err: Error, Res: Codable>(
        on actor: Act, target: RemoteCallTarget, invocation: inout LocalTestingInvocationEncoder,
        throwing errorType: Err.Type, returning returnType: Res.Type
    ) async throws -> Res where Act.ID == LocalTestingActorID {
        _noRemoteCalls()
    }

    func remoteCallVoid<Act: DistributedActor, Err: Error>(
        on actor: Act, target: RemoteCallTarget, invocation: inout LocalTestingInvocationEncoder,
        throwing errorType: Err.Type
    ) async throws where Act.ID == LocalTestingActorID {
        _noRemoteCalls()
    }
}

struct LocalTestingInvocationEncoder: DistributedTargetInvocationEncoder {
    typealias SerializationRequirement = Codable

    let _unused: ()

    mutating func recordGenericSubstitution<T>(_ type: T.Type) throws { _noRemoteCalls() }
    mutating func recordErrorType<E: Error>(_ type: E.Type) throws { _noRemoteCalls() }
    mutating func recordReturnType<R: Codable>(_ type: R.Type) throws { _noRemoteCalls() }
    mutating func doneRecording() throws { _noRemoteCalls() }

    mutating func recordArgument<Value: Codable>(_ argument: RemoteCallArgument<Value>) throws {
        _noRemoteCalls()
    }
}

final class LocalTestingInvocationDecoder: DistributedTargetInvocationDecoder {
    typealias SerializationRequirement = Codable

    func decodeGenericSubstitutions() throws -> [Any.Type] { _noRemoteCalls() }
    func decodeNextArgument<Argument: Codable>() throws -> Argument { _noRemoteCalls() }
    func decodeErrorType() throws -> Any.Type? { _noRemoteCalls() }
    func decodeReturnType() throws -> Any.Type? { _noRemoteCalls() }
}

struct LocalTestingInvocationResultHandler: DistributedTargetInvocationResultHandler {
    typealias SerializationRequirement = Codable

    let _unused: ()

    func onReturn<Success: Codable>(value: Success) async throws { _noRemoteCalls() }
    func onReturnVoid() async throws { _noRemoteCalls() }
    func onThrow<Err: Error>(error: Err) async throws { _noRemoteCalls() }
}
