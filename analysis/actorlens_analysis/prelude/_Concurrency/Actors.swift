// Actors and global actors. An actor's executor is its identity.

protocol Actor: AnyObject, Sendable {}

extension Actor {
    nonisolated func assumeIsolated<T>(_ operation: (isolated Self) throws -> T) rethrows -> T {
        _requireIsolation(to: Builtin.identity(self), "")
        return try operation(self)
    }

    nonisolated func assertIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: Builtin.identity(self), message())
    }

    nonisolated func preconditionIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: Builtin.identity(self), message())
    }
}

func _requireIsolation(to executor: UInt, _ message: @autoclosure () -> String) {
    if !Builtin.equal(_scheduler.current.executor, executor) {
        _trap("this code is not running on the actor that it expects", detail: message())
    }
}

struct UnownedSerialExecutor: Sendable {}

protocol GlobalActor {
    associatedtype ActorType: Actor
    static var shared: ActorType { get }
}

extension GlobalActor {
    static func assertIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: Builtin.identity(shared), message())
    }

    static func preconditionIsolated(_ message: @autoclosure () -> String = String()) {
        _requireIsolation(to: Builtin.identity(shared), message())
    }
}

/// The code generator calls this.
func _executorOfGlobalActor<Global: GlobalActor>() -> UInt { Builtin.identity(Global.shared) }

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
        _requireIsolation(to: Builtin.identity(shared), "")
        return try operation()
    }
}
