// Actors and global actors. An executor is the identity of the actor that it belongs to.

protocol Actor: AnyObject, Sendable {
    nonisolated var unownedExecutor: UnownedSerialExecutor { get }
}

extension Actor {
    nonisolated var unownedExecutor: UnownedSerialExecutor { .init(_actor: Builtin.identity(self)) }

    nonisolated func assumeIsolated<T>(_ operation: (isolated Self) throws -> T) rethrows -> T {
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

func _requireIsolation(
    to executor: UnownedSerialExecutor, _ message: @autoclosure () -> String
) {
    if !Builtin.equal(_scheduler.current.executor, executor._actor) {
        _trap("this code is not running on the actor that it expects", detail: message())
    }
}

struct UnownedSerialExecutor: Sendable {
    let _actor: UInt
}

/// Stands for an actor of any type, of which only the identity is used.
actor _SomeActor {}

/// What `#isolation` means.
func _currentActor() -> (any Actor)? {
    var executor: UInt = _scheduler.current.executor
    if Builtin.equal(executor, 0) { return nil }
    let word: _Pointer<UInt> = Builtin.address(&executor)
    let reference: _Pointer<_SomeActor> = Builtin.reinterpret(word)
    let actor: _SomeActor = Builtin.load(reference)
    return actor
}

protocol GlobalActor {
    associatedtype ActorType: Actor
    static var shared: ActorType { get }
}

extension GlobalActor {
    static var sharedUnownedExecutor: UnownedSerialExecutor { shared.unownedExecutor }

    static func assertIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: sharedUnownedExecutor, message())
    }

    static func preconditionIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: sharedUnownedExecutor, message())
    }
}

/// The code generator calls this.
func _executorOfGlobalActor<Global: GlobalActor>() -> UInt { Global.sharedUnownedExecutor._actor }

@globalActor
final actor MainActor: GlobalActor {
    typealias ActorType = MainActor

    static let shared: MainActor = MainActor(_unused: ())

    init(_unused: ()) {}

    static func run<T: Sendable>(
        resultType: T.Type = T.self, body: @MainActor @Sendable () throws -> T
    ) async rethrows -> T {
        try await body()
    }

    static func assumeIsolated<T>(_ operation: @MainActor () throws -> T) rethrows -> T {
        _requireIsolation(to: sharedUnownedExecutor, "")
        return try operation()
    }
}
