// What a traced run does around each call that could be remote.

/// The type and the ID of the actor on whose behalf the task runs.
let _caller: TaskLocal<[String]> = TaskLocal(wrappedValue: [])

/// As a transport fails: the caller learns nothing of the callee.
struct _TransportFailure: DistributedActorSystemError, CustomStringConvertible {
    let description: String
}

var _isWatching = false

func _jsonOrNothing<T>(_ value: T) -> String {
    guard let encodable = value as? any Encodable else { return "" }
    return (try? _encodeJSON(encodable)) ?? ""
}

func _participant<Act: DistributedActor>(_ actor: Act) -> [String] {
    _tell("mute")
    _ask()
    let json: String = _jsonOrNothing(actor.id)
    let id: String = json.isEmpty ? String(describing: actor.id) : json
    _tell("unmute")
    _ask()
    return [Builtin.typeName(Act.self, qualified: false), id]
}

func _runAsCallee<Act: DistributedActor, Success>(
    _ actor: Act, _ body: () async throws -> Success
) async throws -> Success {
    guard _isWatching else { return try await body() }
    return try await _caller.withValue(_participant(actor)) { try await body() }
}

func _beginWatching<Act: DistributedActor>(_ site: Int, _ actor: Act) {
    _isWatching = true
    let fields: [String] = _participant(actor) + _caller.get()
    _tell("begin")
    _tell(site.description)
    _tell(Builtin.isAbandoned(actor) ? "proxy" : "")
    for field in fields { _tell(field) }
    _ask()
}

func _watchArgument<T>(_ value: T) {
    var copy: T = value
    let bytes: _Pointer<UInt8> = Builtin.reinterpret(Builtin.address(&copy))
    var digits = ""
    for index in 0..<Builtin.size(T.self) {
        let byte: UInt8 = Builtin.load(Builtin.advance(bytes, index))
        digits += (byte < 16 ? "0" : "") + String(byte, radix: 16)
    }
    let json: String = _jsonOrNothing(value)
    _tell("argument")
    _tell(json)
    _tell(digits)
    _ask()
}

func _watch<Act: DistributedActor, Success>(
    _ actor: Act, _ call: (Act) async throws -> Success
) async throws -> Success {
    try await _watchOutcome(actor) { _ in try await call(actor) }
}

func _watchRemotely<Act: DistributedActor, Success>(
    _ actor: Act, _ call: (Act) async throws -> Success
) async throws -> Success {
    try await _watchOutcome(actor) { isEntry in
        try await call(isEntry ? actor : Builtin.makeProxy(Act.self, actor.id, actor.actorSystem))
    }
}

func _watchOutcome<Act: DistributedActor, Success>(
    _ actor: Act, _ call: (Bool) async throws -> Success
) async throws -> Success {
    _tell("send")
    let number: String = _ask()
    _tell("fate")
    let fate: String = _ask()
    var outcome: Result<Success, any Error> = .failure(
        _TransportFailure(description: "the transport lost the request"))
    if fate != "lose request" {
        do {
            outcome = .success(try await _runAsCallee(actor) { try await call(fate == "entry") })
        } catch {
            outcome = .failure(error)
        }
    }
    if fate == "lose reply" {
        outcome = .failure(_TransportFailure(description: "the transport lost the reply"))
    }
    _tell("mute")
    _ask()
    let fields: [String]
    switch outcome {
    case .success(let value): fields = ["returned", number, _jsonOrNothing(value)]
    case .failure(let error): fields = ["threw", number, _describe(error, debug: false)]
    }
    for field in fields { _tell(field) }
    _ask()
    return try outcome.get()
}
