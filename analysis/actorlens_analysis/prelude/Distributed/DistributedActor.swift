// Distributed actors, and what they ask of an actor system.

protocol DistributedActor: AnyObject, Sendable, Identifiable, Hashable
where ID == ActorSystem.ActorID {
    associatedtype ActorSystem: DistributedActorSystem
    nonisolated var id: ID { get }
    nonisolated var actorSystem: ActorSystem { get }
    nonisolated var unownedExecutor: UnownedSerialExecutor { get }
}

extension DistributedActor {
    nonisolated var unownedExecutor: UnownedSerialExecutor { .init(_actor: Builtin.identity(self)) }

    typealias SerializationRequirement = ActorSystem.SerializationRequirement

    static func == (lhs: Self, rhs: Self) -> Bool { lhs.id == rhs.id }
    nonisolated func hash(into hasher: inout Hasher) { id.hash(into: &hasher) }

    static func resolve(id: ID, using system: ActorSystem) throws -> Self {
        guard let local = try system.resolve(id: id, as: Self.self) else {
            return Builtin.makeProxy(Self.self, id, system)
        }
        return local
    }

    nonisolated func whenLocal<T: Sendable>(_ body: @Sendable (isolated Self) async throws -> T)
        async rethrows -> T?
    {
        if Builtin.isAbandoned(self) { return nil }
        return .some(try await body(self))
    }

    nonisolated func assumeIsolated<T>(_ operation: (isolated Self) throws -> T) rethrows -> T {
        if Builtin.isAbandoned(self) { _trap("'assumeIsolated' was called on a remote actor") }
        _requireIsolation(to: unownedExecutor, "")
        return try operation(self)
    }

    nonisolated func assertIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: unownedExecutor, message())
    }

    nonisolated func preconditionIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: unownedExecutor, message())
    }
}

extension DistributedActor where ID: Encodable {
    nonisolated func encode(to encoder: any Encoder) throws { try id.encode(to: encoder) }
}

extension DistributedActor where ID: Decodable {
    nonisolated init(from decoder: any Decoder) throws {
        guard let entry = decoder.userInfo[CodingUserInfoKey.actorSystemKey],
            let system = entry as? ActorSystem
        else {
            let name: String = Builtin.typeName(Self.self, qualified: false)
            throw DistributedActorCodingError(
                message: "decoding \(name) needs its actor system in the decoder's userInfo")
        }
        self = try Self.resolve(id: ID(from: decoder), using: system)
    }
}

extension CodingUserInfoKey {
    static var actorSystemKey: CodingUserInfoKey {
        CodingUserInfoKey(_name: "$distributed_actor_system")
    }
}

// The last generic parameter of an `@_adHoc` requirement conforms to the SerializationRequirement,
// which a protocol has no way to say.
protocol DistributedActorSystem<SerializationRequirement>: Sendable {
    associatedtype ActorID: Hashable, Sendable
    associatedtype InvocationEncoder: DistributedTargetInvocationEncoder
    associatedtype InvocationDecoder: DistributedTargetInvocationDecoder
    associatedtype ResultHandler: DistributedTargetInvocationResultHandler
    associatedtype SerializationRequirement

    func resolve<Act: DistributedActor>(id: ActorID, as actorType: Act.Type) throws -> Act?
    where Act.ID == ActorID
    func assignID<Act: DistributedActor>(_ actorType: Act.Type) -> ActorID where Act.ID == ActorID
    func actorReady<Act: DistributedActor>(_ actor: Act) where Act.ID == ActorID
    func resignID(_ id: ActorID)
    func makeInvocationEncoder() -> InvocationEncoder

    @_adHoc
    func remoteCall<Act: DistributedActor, Err: Error, Res>(
        on actor: Act, target: RemoteCallTarget, invocation: inout InvocationEncoder,
        throwing: Err.Type, returning: Res.Type
    ) async throws -> Res where Act.ID == ActorID

    func remoteCallVoid<Act: DistributedActor, Err: Error>(
        on actor: Act, target: RemoteCallTarget, invocation: inout InvocationEncoder,
        throwing: Err.Type
    ) async throws where Act.ID == ActorID
}

protocol DistributedTargetInvocationEncoder<SerializationRequirement> {
    associatedtype SerializationRequirement
    mutating func recordGenericSubstitution<T>(_ type: T.Type) throws
    @_adHoc
    mutating func recordArgument<Value>(_ argument: RemoteCallArgument<Value>) throws
    mutating func recordErrorType<E: Error>(_ type: E.Type) throws
    @_adHoc
    mutating func recordReturnType<R>(_ type: R.Type) throws
    mutating func doneRecording() throws
}

protocol DistributedTargetInvocationDecoder<SerializationRequirement> {
    associatedtype SerializationRequirement
    mutating func decodeGenericSubstitutions() throws -> [Any.Type]
    @_adHoc
    mutating func decodeNextArgument<Argument>() throws -> Argument
    mutating func decodeErrorType() throws -> Any.Type?
    mutating func decodeReturnType() throws -> Any.Type?
}

protocol DistributedTargetInvocationResultHandler<SerializationRequirement> {
    associatedtype SerializationRequirement
    @_adHoc
    func onReturn<Success>(value: Success) async throws
    func onReturnVoid() async throws
    func onThrow<Err: Error>(error: Err) async throws
}

struct RemoteCallTarget: Hashable, CustomStringConvertible {
    let identifier: String

    init(_ identifier: String) { self.identifier = identifier }

    var description: String {
        _tell("describe")
        _tell(identifier)
        return _ask()
    }
}

struct RemoteCallArgument<Value> {
    let label: String?
    let name: String
    let value: Value

    init(label: String?, name: String, value: Value) {
        self.label = label
        self.name = name
        self.value = value
    }

    var effectiveLabel: String { label ?? "_" }
}

protocol DistributedActorSystemError: Error {}

struct DistributedActorCodingError: DistributedActorSystemError {
    let message: String

    init(message: String) { self.message = message }
}

struct ExecuteDistributedTargetError: DistributedActorSystemError {
    enum ErrorCode {
        case targetAccessorNotFound
        case invalidParameterCount
        case missingGenericSubstitutions
        case invalidGenericSubstitutions
        case typeDeserializationFailure
        case other
    }

    let errorCode: ErrorCode
    let message: String

    init(message: String, errorCode: ErrorCode = .other) {
        self.errorCode = errorCode
        self.message = message
    }
}
