// Actors and global actors.

protocol Actor: AnyObject, Sendable {}

struct UnownedSerialExecutor: Sendable {}

protocol GlobalActor {
    associatedtype ActorType: Actor
    static var shared: ActorType { get }
}

@globalActor
actor MainActor: GlobalActor {
    typealias ActorType = MainActor

    static var shared: MainActor { get }

    static func run<T: Sendable>(
        resultType: T.Type = T.self, body: @MainActor @Sendable () throws -> T
    )
        async rethrows -> T
    static func assumeIsolated<T>(_ operation: @MainActor () throws -> T) rethrows -> T
}
