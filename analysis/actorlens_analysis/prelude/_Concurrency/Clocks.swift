// Clocks. Both of the library's read the virtual one.

protocol DurationProtocol: Comparable, AdditiveArithmetic, Sendable {
    static func / (lhs: Self, rhs: Int) -> Self
    static func * (lhs: Self, rhs: Int) -> Self
    static func / (lhs: Self, rhs: Self) -> Double
}

extension Duration: DurationProtocol {}

protocol InstantProtocol<Duration>: Comparable, Hashable, Sendable {
    associatedtype Duration: DurationProtocol
    func advanced(by duration: Duration) -> Self
    func duration(to other: Self) -> Duration
}

protocol Clock<Duration>: Sendable {
    associatedtype Duration
    associatedtype Instant: InstantProtocol where Instant.Duration == Duration
    var now: Instant { get }
    var minimumResolution: Duration { get }
    func sleep(until deadline: Instant, tolerance: Duration?) async throws
}

extension Clock {
    func measure(_ work: () throws -> Void) rethrows -> Duration {
        let start: Instant = now
        try work()
        return start.duration(to: now)
    }

    func measure(_ work: () async throws -> Void) async rethrows -> Duration {
        let start: Instant = now
        try await work()
        return start.duration(to: now)
    }

    func sleep(for duration: Duration, tolerance: Duration? = nil) async throws {
        try await sleep(until: now.advanced(by: duration), tolerance: tolerance)
    }
}

extension Duration {
    /// Rounded up, and within what the virtual clock can show.
    var _nanoseconds: Int {
        let whole: Int128 = _total
        if whole < 0 { return 0 }
        let count: Int128 = whole / 1_000_000_000 + (whole % 1_000_000_000 == 0 ? 0 : 1)
        return count < Int128(_endOfTime) ? Int(count) : _endOfTime
    }
}

extension Task where Success == Never, Failure == Never {
    static func sleep(nanoseconds duration: UInt64) async throws {
        try await _sleep(until: _deadline(after: duration))
    }

    static func sleep(_ duration: UInt64) async {
        try? await _sleep(until: _deadline(after: duration), canBeCancelled: false)
    }

    static func sleep(for duration: Duration, tolerance: Duration? = nil) async throws {
        try await sleep(nanoseconds: Builtin.convert(duration._nanoseconds))
    }

    static func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration? = nil)
        async throws
    {
        try await _sleep(until: deadline._value._nanoseconds)
    }

    static func sleep<C: Clock>(for duration: C.Duration, tolerance: C.Duration? = nil, clock: C)
        async throws
    {
        try await clock.sleep(for: duration, tolerance: tolerance)
    }

    static func sleep<C: Clock>(until deadline: C.Instant, tolerance: C.Duration? = nil, clock: C)
        async throws
    {
        try await clock.sleep(until: deadline, tolerance: tolerance)
    }
}

/// What the instants of both clocks have in common.
protocol _VirtualInstant: InstantProtocol where Duration == Swift.Duration {
    var _value: Swift.Duration { get }
    init(_value: Swift.Duration)
}

extension _VirtualInstant {
    static var now: Self { Self(_value: .nanoseconds(_readClock())) }

    func advanced(by duration: Swift.Duration) -> Self { Self(_value: _value + duration) }
    func duration(to other: Self) -> Swift.Duration { other._value - _value }

    static func < (lhs: Self, rhs: Self) -> Bool { lhs._value < rhs._value }
    static func + (lhs: Self, rhs: Swift.Duration) -> Self { Self(_value: lhs._value + rhs) }
    static func - (lhs: Self, rhs: Swift.Duration) -> Self { Self(_value: lhs._value - rhs) }
    static func - (lhs: Self, rhs: Self) -> Swift.Duration { lhs._value - rhs._value }
    static func += (lhs: inout Self, rhs: Swift.Duration) { lhs = lhs + rhs }
    static func -= (lhs: inout Self, rhs: Swift.Duration) { lhs = lhs - rhs }
}

struct ContinuousClock: Clock {
    typealias Duration = Swift.Duration

    struct Instant: _VirtualInstant, Codable {
        typealias Duration = Swift.Duration

        var _value: Swift.Duration
    }

    let _unused: () = ()

    init() {}

    static var now: Instant { Instant.now }
    var now: Instant { Instant.now }
    var minimumResolution: Swift.Duration { .nanoseconds(1) }

    func sleep(until deadline: Instant, tolerance: Swift.Duration? = nil) async throws {
        try await _sleep(until: deadline._value._nanoseconds)
    }
}

extension Clock where Self == ContinuousClock {
    static var continuous: ContinuousClock { ContinuousClock() }
}

struct SuspendingClock: Clock {
    typealias Duration = Swift.Duration

    struct Instant: _VirtualInstant, Codable {
        typealias Duration = Swift.Duration

        var _value: Swift.Duration
    }

    let _unused: () = ()

    init() {}

    static var now: Instant { Instant.now }
    var now: Instant { Instant.now }
    var minimumResolution: Swift.Duration { .nanoseconds(1) }

    func sleep(until deadline: Instant, tolerance: Swift.Duration? = nil) async throws {
        try await _sleep(until: deadline._value._nanoseconds)
    }
}

extension Clock where Self == SuspendingClock {
    static var suspending: SuspendingClock { SuspendingClock() }
}
