// Clocks. They are declared for checking and layout, and do not run.

struct ContinuousClock: Sendable {
    struct Instant: _DeclaredValue, _DeclaredOrder {
        static var now: Instant { get }

        func advanced(by duration: Duration) -> Instant
        func duration(to other: Instant) -> Duration
        static func + (lhs: Instant, rhs: Duration) -> Instant
        static func - (lhs: Instant, rhs: Duration) -> Instant
        static func - (lhs: Instant, rhs: Instant) -> Duration
    }

    init() {}

    static var now: Instant { get }
    var now: Instant { get }
}

struct SuspendingClock: Sendable {
    struct Instant: _DeclaredValue, _DeclaredOrder {
        static var now: Instant { get }

        func advanced(by duration: Duration) -> Instant
        func duration(to other: Instant) -> Duration
        static func + (lhs: Instant, rhs: Duration) -> Instant
        static func - (lhs: Instant, rhs: Duration) -> Instant
        static func - (lhs: Instant, rhs: Instant) -> Duration
    }

    init() {}

    static var now: Instant { get }
    var now: Instant { get }
}
