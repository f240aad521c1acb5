// How a run enters the decoder form of an accessor.

/// Each argument is its JSON, or the value that its default made.
struct _DriverDecoder: DistributedTargetInvocationDecoder {
    typealias SerializationRequirement = Any

    var texts: [String] = []
    var defaults: [Any] = []
    var system: Any = ()
    var position = 0
    var isRejected = false

    func decodeGenericSubstitutions() throws -> [Any.Type] { [] }
    func decodeErrorType() throws -> Any.Type? { nil }
    func decodeReturnType() throws -> Any.Type? { nil }

    mutating func decodeNextArgument<Argument>() throws -> Argument {
        position += 1
        if position > texts.count { return defaults[position - texts.count - 1] as! Argument }
        guard let type = Argument.self as? any Decodable.Type else { _failedCast() }
        isRejected = true
        let value: Any = try decode(type)
        isRejected = false
        return value as! Argument
    }

    func decode<T: Decodable>(_ type: T.Type) throws -> Any {
        let value: T = try _decodeJSON(texts[position - 1], system: system)
        return value
    }
}

struct _DriverHandler: DistributedTargetInvocationResultHandler {
    typealias SerializationRequirement = Any

    let result: _Address

    func onReturn<Success>(value: Success) async throws { _ = _driverStore(value, result) }
    func onReturnVoid() async throws {}
    func onThrow<Err: Error>(error: Err) async throws { throw error }
}

func _driverBeginDecoder(_ slot: _Pointer<_DriverDecoder>) {
    Builtin.initialize(slot, _DriverDecoder())
}

func _driverAddText(_ slot: _Pointer<_DriverDecoder>, _ json: _Address, _ count: Int) {
    var decoder: _DriverDecoder = Builtin.take(slot)
    decoder.texts.append(_makeString(json, count))
    Builtin.initialize(slot, decoder)
}

func _driverAddDefault<T>(_ slot: _Pointer<_DriverDecoder>, _ value: _Pointer<T>) {
    var decoder: _DriverDecoder = Builtin.take(slot)
    decoder.defaults.append(Builtin.take(value))
    Builtin.initialize(slot, decoder)
}

/// Consumes the decoder. For an argument that does not decode, it returns minus its position.
func _driverEnterDecoder<Receiver: DistributedActor>(
    _ number: Int, _ slot: _Pointer<_DriverDecoder>, _ result: _Address,
    _ receiverSlot: _Pointer<Receiver>
) async -> Int {
    let receiver: Receiver = Builtin.load(receiverSlot)
    var decoder: _DriverDecoder = Builtin.take(slot)
    decoder.system = receiver.actorSystem
    do {
        try await Builtin.runTarget(number, receiver, &decoder, _DriverHandler(result: result))
        return 1
    } catch {
        guard decoder.isRejected else { return _driverThrew(error) }
        _driverReport(_explain(error))
        return -decoder.position
    }
}
