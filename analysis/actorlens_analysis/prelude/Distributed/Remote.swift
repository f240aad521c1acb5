// Both ends of a remote call: what a thunk does for a proxy, and what its receiver does.

extension Builtin {
    static func makeProxy<Act: DistributedActor>(
        _ type: Act.Type, _ id: Act.ID, _ system: Act.ActorSystem
    ) -> Act
    /// Whether the object has only some of its properties, as a proxy does.
    static func isAbandoned<T>(_ object: T) -> Bool
    /// The same, but known to be false in a module that makes no proxy of this type.
    static func isProxy<Act>(_ actor: Act) -> Bool
    /// Enters the decoder accessor of this number, and gives its result to the handler.
    static func runTarget<Act, Decoder, Handler>(
        _ number: Int, _ actor: Act, _ decoder: inout Decoder, _ handler: Handler
    ) async throws
}

extension _Host {
    /// Adds a field to the next question.
    static func tell(_ text: _Pointer<UInt8>, _ count: Int)
    /// Asks what has been told, and returns the length of the answer.
    static func ask() -> Int
    static func copyAnswer(_ answer: _Pointer<UInt8>)
}

func _tell(_ field: String) { _Host.tell(field._storage.bytes, field._length) }

@discardableResult
func _ask() -> String {
    let count: Int = _Host.ask()
    let bytes: _Pointer<UInt8> = Builtin.allocate(count)
    defer { Builtin.deallocate(bytes) }
    _Host.copyAnswer(bytes)
    return _makeString(bytes, count)
}

// Identity

func _announce<Act: DistributedActor>(_ actor: Act) { actor.actorSystem.actorReady(actor) }
func _resign<Act: DistributedActor>(_ actor: Act) { actor.actorSystem.resignID(actor.id) }

func _resignIfAbandoned<Act: DistributedActor>(_ actor: Act, _ hasID: Bool) {
    if hasID && Builtin.isAbandoned(actor) { _resign(actor) }
}

@_offered
func __isRemoteActor(_ actor: AnyObject) -> Bool { Builtin.isAbandoned(actor) }
@_offered
func __isLocalActor(_ actor: AnyObject) -> Bool { !Builtin.isAbandoned(actor) }

// Sending

struct _Invocation<Act: DistributedActor> {
    let actor: Act
    var encoder: Act.ActorSystem.InvocationEncoder
}

func _beginInvocation<Act: DistributedActor>(_ actor: Act) -> _Invocation<Act> {
    _Invocation(actor: actor, encoder: actor.actorSystem.makeInvocationEncoder())
}

func _recordSubstitution<Act: DistributedActor, T>(_ call: inout _Invocation<Act>) throws {
    try call.encoder.recordGenericSubstitution(T.self)
}

func _recordArgument<Act: DistributedActor, Value>(
    _ call: inout _Invocation<Act>, _ label: String, _ name: String, _ value: Value
) throws {
    let argument = RemoteCallArgument(label: label.isEmpty ? nil : label, name: name, value: value)
    try call.encoder.recordArgument(argument)
}

func _recordErrorType<Act: DistributedActor, Failure: Error>(_ call: inout _Invocation<Act>) throws {
    try call.encoder.recordErrorType(Failure.self)
}

func _send<Act: DistributedActor, Failure: Error, Success>(
    _ call: inout _Invocation<Act>, _ identifier: String
) async throws -> Success {
    let actor: Act = call.actor
    try call.encoder.recordReturnType(Success.self)
    try call.encoder.doneRecording()
    return try await actor.actorSystem.remoteCall(
        on: actor, target: RemoteCallTarget(identifier), invocation: &call.encoder,
        throwing: Failure.self, returning: Success.self)
}

func _sendVoid<Act: DistributedActor, Failure: Error>(
    _ call: inout _Invocation<Act>, _ identifier: String
) async throws {
    let actor: Act = call.actor
    try call.encoder.doneRecording()
    try await actor.actorSystem.remoteCallVoid(
        on: actor, target: RemoteCallTarget(identifier), invocation: &call.encoder,
        throwing: Failure.self)
}

func _calledLocalStub<Success>() -> Success { _trap("a '@Resolvable' stub has no methods of its own") }

// Receiving. The worker holds the table of accessors, as Swift's runtime does.

extension DistributedActorSystem {
    func executeDistributedTarget<Act: DistributedActor>(
        on actor: Act, target: RemoteCallTarget, invocationDecoder: inout InvocationDecoder,
        handler: ResultHandler
    ) async throws {
        var substitutions: [Any.Type] = []
        if _isGeneric(target) { substitutions = try invocationDecoder.decodeGenericSubstitutions() }
        let number: Int? = try _findAccessor(
            target, Builtin.typeName(Act.self, qualified: true), substitutions)
        do {
            _ = try invocationDecoder.decodeReturnType()
            guard let number else {
                throw ExecuteDistributedTargetError(
                    message: "this program has no distributed method '\(target)'",
                    errorCode: .targetAccessorNotFound)
            }
            try await _runAsCallee(actor) {
                try await Builtin.runTarget(number, actor, &invocationDecoder, handler)
            }
        } catch {
            try await _returnError(handler, error)
        }
    }
}

func _isGeneric(_ target: RemoteCallTarget) -> Bool {
    _tell("is generic")
    _tell(target.identifier)
    return !_ask().isEmpty
}

/// Nil is for a failure that goes to the result handler, rather than to the system.
func _findAccessor(_ target: RemoteCallTarget, _ actor: String, _ substitutions: [Any.Type]) throws
    -> Int?
{
    _tell("find accessor")
    _tell(target.identifier)
    _tell(actor)
    for each in substitutions { _tell(_typeName(each, qualified: true)) }
    let answer: String = _ask()
    if let number = Int(answer) { return number }
    _tell("reason")
    let reason: String = _ask()
    let code: ExecuteDistributedTargetError.ErrorCode
    switch answer {
    case "targetAccessorNotFound": return nil
    case "invalidParameterCount": code = .invalidParameterCount
    case "missingGenericSubstitutions": code = .missingGenericSubstitutions
    case "invalidGenericSubstitutions": code = .invalidGenericSubstitutions
    case "typeDeserializationFailure": code = .typeDeserializationFailure
    case "trap": _trap(reason)
    default: Builtin.unsupported(reason._storage.bytes, reason._length)
    }
    throw ExecuteDistributedTargetError(message: reason, errorCode: code)
}

func _isTarget(_ given: Int, _ number: Int) -> Bool { Builtin.equal(given, number) }

func _decodeArgument<Decoder: DistributedTargetInvocationDecoder, Argument>(
    _ decoder: inout Decoder
) throws -> Argument {
    try decoder.decodeNextArgument()
}

func _returnVoid<Handler: DistributedTargetInvocationResultHandler>(_ handler: Handler) async throws {
    try await handler.onReturnVoid()
}

func _returnValue<Handler: DistributedTargetInvocationResultHandler, Success>(
    _ handler: Handler, _ value: Success
) async throws {
    try await handler.onReturn(value: value)
}

/// Swift passes the existential itself, and generic code does not open it.
func _returnError<Handler: DistributedTargetInvocationResultHandler, Failure>(
    _ handler: Handler, _ error: Failure
) async throws where Failure: Error {
    try await handler.onThrow(error: error)
}
