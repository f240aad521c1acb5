// A length of time, as a 128-bit count of attoseconds.

struct Duration: Hashable, Comparable, AdditiveArithmetic, Codable, CustomStringConvertible,
    Sendable
{
    let _low: UInt64
    let _high: Int64

    init(_attoseconds total: Int128) {
        _low = UInt64(truncatingIfNeeded: total)
        _high = Int64(truncatingIfNeeded: total >> 64)
    }

    init(secondsComponent: Int64, attosecondsComponent: Int64) {
        self.init(
            _attoseconds: Int128(secondsComponent) * Duration._second + Int128(attosecondsComponent)
        )
    }

    init(from decoder: any Decoder) throws {
        var reader = try decoder.unkeyedContainer()
        _high = try reader.decode(Int64.self)
        _low = try reader.decode(UInt64.self)
    }

    func encode(to encoder: any Encoder) throws {
        var writer = encoder.unkeyedContainer()
        try writer.encode(_high)
        try writer.encode(_low)
    }

    static var _second: Int128 { 1_000_000_000_000_000_000 }
    static var zero: Duration { Duration(_attoseconds: 0) }

    var _total: Int128 { Int128(_high) << 64 | Int128(_low) }

    var components: (seconds: Int64, attoseconds: Int64) {
        (Int64(_total / Duration._second), Int64(_total % Duration._second))
    }

    var description: String { (Double(_total) / 1e18).description + " seconds" }

    static func _of<T: BinaryInteger>(_ count: T, each unit: Int128) -> Duration {
        Duration(_attoseconds: Int128(count) * unit)
    }

    /// The whole units are exact, and the fraction is rounded once.
    static func _of(fractional count: Double, each unit: Int128) -> Duration {
        let whole: Double = count.rounded(.towardZero)
        let fraction: Double = ((count - whole) * Double(unit)).rounded()
        return Duration(_attoseconds: Int128(whole) * unit + Int128(fraction))
    }

    static func seconds<T: BinaryInteger>(_ count: T) -> Duration { _of(count, each: _second) }
    static func seconds(_ count: Double) -> Duration { _of(fractional: count, each: _second) }

    static func milliseconds<T: BinaryInteger>(_ count: T) -> Duration {
        _of(count, each: 1_000_000_000_000_000)
    }

    static func milliseconds(_ count: Double) -> Duration {
        _of(fractional: count, each: 1_000_000_000_000_000)
    }

    static func microseconds<T: BinaryInteger>(_ count: T) -> Duration {
        _of(count, each: 1_000_000_000_000)
    }

    static func microseconds(_ count: Double) -> Duration {
        _of(fractional: count, each: 1_000_000_000_000)
    }

    static func nanoseconds<T: BinaryInteger>(_ count: T) -> Duration {
        _of(count, each: 1_000_000_000)
    }

    static func < (lhs: Duration, rhs: Duration) -> Bool { lhs._total < rhs._total }

    static func + (lhs: Duration, rhs: Duration) -> Duration {
        Duration(_attoseconds: lhs._total + rhs._total)
    }

    static func - (lhs: Duration, rhs: Duration) -> Duration {
        Duration(_attoseconds: lhs._total - rhs._total)
    }

    static func * <T: BinaryInteger>(lhs: Duration, rhs: T) -> Duration {
        _of(rhs, each: lhs._total)
    }

    static func / <T: BinaryInteger>(lhs: Duration, rhs: T) -> Duration {
        Duration(_attoseconds: lhs._total / Int128(rhs))
    }

    static func / (lhs: Duration, rhs: Duration) -> Double {
        Double(lhs._total) / Double(rhs._total)
    }
    static func * (lhs: Duration, rhs: Double) -> Duration {
        _of(fractional: rhs, each: lhs._total)
    }

    static func / (lhs: Duration, rhs: Double) -> Duration {
        Duration(_attoseconds: Int128((Double(lhs._total) / rhs).rounded()))
    }

    static func *= <T: BinaryInteger>(lhs: inout Duration, rhs: T) { lhs = lhs * rhs }
    static func /= <T: BinaryInteger>(lhs: inout Duration, rhs: T) { lhs = lhs / rhs }
}
