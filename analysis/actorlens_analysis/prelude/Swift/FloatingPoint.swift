// IEEE 754 arithmetic, written once for every width. Only the primitive float types can run it.

enum FloatingPointSign: Int, Sendable {
    case plus
    case minus
}

enum FloatingPointRoundingRule: Hashable, Sendable {
    case toNearestOrAwayFromZero
    case toNearestOrEven
    case up
    case down
    case towardZero
    case awayFromZero
}

protocol FloatingPoint: SignedNumeric, Strideable, Hashable, _PrimitiveNumber
where Magnitude == Self {
    associatedtype Exponent: SignedInteger
    static var pi: Self { get }
    static var ulpOfOne: Self { get }
    static var greatestFiniteMagnitude: Self { get }
    static var leastNormalMagnitude: Self { get }
}

protocol BinaryFloatingPoint: FloatingPoint, ExpressibleByFloatLiteral {}

extension FloatingPoint {
    init() { self = 0 }
    init<Source: BinaryInteger>(_ value: Source) { self = Builtin.convert(value) }

    init?<Source: BinaryInteger>(exactly value: Source) {
        let converted: Self = Builtin.convert(value)
        let wide: Double = Builtin.convert(converted)
        guard Source._holds(whole: wide), Builtin.equal(value, Builtin.convert(wide)) else {
            return nil
        }
        self = converted
    }

    init(signOf: Self, magnitudeOf: Self) { self = Builtin.math("copysign", magnitudeOf, signOf) }

    static var radix: Int { 2 }
    static var infinity: Self { Builtin.convert(Double(bitPattern: 0x7FF0_0000_0000_0000)) }
    static var nan: Self { Builtin.convert(Double(bitPattern: 0x7FF8_0000_0000_0000)) }
    static var leastNonzeroMagnitude: Self { Self.leastNormalMagnitude * Self.ulpOfOne }

    static func == (lhs: Self, rhs: Self) -> Bool { Builtin.equal(lhs, rhs) }
    static func != (lhs: Self, rhs: Self) -> Bool { Builtin.xor(Builtin.equal(lhs, rhs), true) }
    static func < (lhs: Self, rhs: Self) -> Bool { Builtin.less(lhs, rhs) }
    static func <= (lhs: Self, rhs: Self) -> Bool { Builtin.lessOrEqual(lhs, rhs) }
    static func > (lhs: Self, rhs: Self) -> Bool { Builtin.less(rhs, lhs) }
    static func >= (lhs: Self, rhs: Self) -> Bool { Builtin.lessOrEqual(rhs, lhs) }

    static prefix func - (value: Self) -> Self { Builtin.negate(value) }
    static func + (lhs: Self, rhs: Self) -> Self { Builtin.add(lhs, rhs) }
    static func - (lhs: Self, rhs: Self) -> Self { Builtin.subtract(lhs, rhs) }
    static func * (lhs: Self, rhs: Self) -> Self { Builtin.multiply(lhs, rhs) }
    static func / (lhs: Self, rhs: Self) -> Self { Builtin.divide(lhs, rhs) }
    static func += (lhs: inout Self, rhs: Self) { lhs = Builtin.add(lhs, rhs) }
    static func -= (lhs: inout Self, rhs: Self) { lhs = Builtin.subtract(lhs, rhs) }
    static func *= (lhs: inout Self, rhs: Self) { lhs = Builtin.multiply(lhs, rhs) }
    static func /= (lhs: inout Self, rhs: Self) { lhs = Builtin.divide(lhs, rhs) }

    var magnitude: Self { Builtin.math("fabs", self) }
    var isNaN: Bool { Builtin.xor(Builtin.equal(self, self), true) }
    var isFinite: Bool { Builtin.equal(Builtin.subtract(self, self), 0) }
    var isInfinite: Bool { !isFinite && !isNaN }
    var isZero: Bool { Builtin.equal(self, 0) }
    var isNormal: Bool { isFinite && magnitude >= Self.leastNormalMagnitude }
    var isSubnormal: Bool { !isZero && magnitude < Self.leastNormalMagnitude }

    var _isNegative: Bool {
        let one: Self = 1
        return Builtin.less(Builtin.math("copysign", one, self), 0)
    }

    var sign: FloatingPointSign { _isNegative ? .minus : .plus }
    var nextUp: Self {
        guard self < Self.infinity else { return self }
        if isZero { return Self(_pattern: 1) }
        return Self(_pattern: _isNegative ? _pattern - 1 : _pattern + 1)
    }

    var nextDown: Self { -((-self).nextUp) }

    /// The bits of a float of any width.
    var _pattern: UInt64 {
        if Builtin.equal(Builtin.size(Self.self), 8) { return Builtin.reinterpret(self) }
        if Builtin.equal(Builtin.size(Self.self), 4) {
            return UInt64(Float(_same: self).bitPattern)
        }
        return UInt64(Float16(_same: self).bitPattern)
    }

    init(_pattern bits: UInt64) {
        if Builtin.equal(Builtin.size(Self.self), 8) {
            self = Builtin.reinterpret(bits)
        } else if Builtin.equal(Builtin.size(Self.self), 4) {
            self = Builtin.reinterpret(UInt32(bits))
        } else {
            self = Builtin.reinterpret(UInt16(bits))
        }
    }

    init<Other>(_same other: Other) { self = Builtin.reinterpret(other) }

    var ulp: Self {
        guard isFinite else { return Self.nan }
        let size: Self = magnitude
        return size == Self.greatestFiniteMagnitude ? size - size.nextDown : size.nextUp - size
    }

    func squareRoot() -> Self { Builtin.math("sqrt", self) }
    func truncatingRemainder(dividingBy other: Self) -> Self { Builtin.math("fmod", self, other) }
    func remainder(dividingBy other: Self) -> Self { Builtin.math("remainder", self, other) }
    func rounded() -> Self { Builtin.math("round", self) }

    func rounded(_ rule: FloatingPointRoundingRule) -> Self {
        switch rule {
        case .toNearestOrAwayFromZero: return Builtin.math("round", self)
        case .toNearestOrEven: return Builtin.math("rint", self)
        case .up: return Builtin.math("ceil", self)
        case .down: return Builtin.math("floor", self)
        case .towardZero: return Builtin.math("trunc", self)
        case .awayFromZero:
            return _isNegative ? Builtin.math("floor", self) : Builtin.math("ceil", self)
        }
    }

    mutating func round() { self = rounded() }
    mutating func round(_ rule: FloatingPointRoundingRule) { self = rounded(rule) }
    mutating func formSquareRoot() { self = squareRoot() }
    mutating func formRemainder(dividingBy other: Self) { self = remainder(dividingBy: other) }

    mutating func formTruncatingRemainder(dividingBy other: Self) {
        self = truncatingRemainder(dividingBy: other)
    }

    func isEqual(to other: Self) -> Bool { self == other }
    func isLess(than other: Self) -> Bool { self < other }
    func isLessThanOrEqualTo(_ other: Self) -> Bool { self <= other }

    static func minimum(_ x: Self, _ y: Self) -> Self { x <= y || y.isNaN ? x : y }
    static func maximum(_ x: Self, _ y: Self) -> Self { x > y || y.isNaN ? x : y }

    static func minimumMagnitude(_ x: Self, _ y: Self) -> Self {
        x.magnitude <= y.magnitude || y.isNaN ? x : y
    }

    static func maximumMagnitude(_ x: Self, _ y: Self) -> Self {
        x.magnitude > y.magnitude || y.isNaN ? x : y
    }

    /// Adding zero makes the two zeros, which are equal, hash alike.
    func hash(into hasher: inout Hasher) {
        let wide: Double = Builtin.convert(Builtin.add(self, 0))
        hasher._mix(wide.bitPattern)
    }
}

extension BinaryFloatingPoint {
    init<Source: BinaryFloatingPoint>(_ value: Source) { self = Builtin.convert(value) }

    init?<Source: BinaryFloatingPoint>(exactly value: Source) {
        let converted: Self = Builtin.convert(value)
        guard Builtin.equal(value, Builtin.convert(converted)) else { return nil }
        self = converted
    }

    static var significandBitCount: Int { -Int(Builtin.math("logb", Self.ulpOfOne)) }
    static var exponentBitCount: Int { Builtin.size(Self.self) * 8 - 1 - Self.significandBitCount }

    var exponentBitPattern: UInt { UInt(magnitude._pattern >> Self.significandBitCount) }
    var isSignalingNaN: Bool { isNaN && _pattern >> (Self.significandBitCount - 1) & 1 == 0 }
}

/// The members that Swift gives to each float type and not to a protocol.
protocol _PrimitiveFloat: BinaryFloatingPoint, LosslessStringConvertible,
    CustomDebugStringConvertible, Sendable
{}

extension _PrimitiveFloat {
    static var _bits: Int { Builtin.multiply(Builtin.size(Self.self), 8) }

    var description: String { _formatFloat(Builtin.convert(self), bits: Self._bits) }
    var debugDescription: String { isNaN && _isNegative ? "-nan" : description }

    init?(_ description: String) {
        guard let value = _parseFloat(description, bits: Self._bits) else { return nil }
        self = Builtin.convert(value)
    }

    init?<S: StringProtocol>(_ text: S) { self.init(text._string) }

    var exponent: Int {
        guard isFinite else { return Int.max }
        return isZero ? Int.min : Builtin.convert(Builtin.math("logb", self))
    }

    var binade: Self {
        guard isFinite else { return Self.nan }
        let two: Self = 2
        let power: Self = Builtin.math("pow", two, Builtin.math("logb", self))
        return Self(signOf: self, magnitudeOf: power)
    }

    var significand: Self { isFinite && !isZero ? self / binade : isNaN ? self : magnitude }

    init(sign: FloatingPointSign, exponent: Int, significand: Self) {
        // In two steps, since the power alone may overflow or vanish where the result does not.
        let steps = Double(_clamp(exponent, -2000, 2000) / 2)
        let first: Double = Double(significand) * Builtin.math("exp2", steps)
        let size: Double = first * Builtin.math("exp2", Double(exponent) - steps)
        let scaled: Self = significand.isZero || !significand.isFinite ? significand : Self(size)
        self = sign == .minus ? -scaled : scaled
    }

    func distance(to other: Self) -> Self { Builtin.subtract(other, self) }
    func advanced(by amount: Self) -> Self { Builtin.add(self, amount) }

    /// Each value is computed from the start, with one rounding, so that errors do not add up.
    static func _stride(from start: Self, by step: Self, count: Int, previous: Self) -> Self? {
        let steps: Self = Builtin.convert(count)
        return start.addingProduct(steps, step)
    }
}

extension FloatingPoint {
    func addingProduct(_ lhs: Self, _ rhs: Self) -> Self { Builtin.multiplyAdd(lhs, rhs, self) }
    mutating func addProduct(_ lhs: Self, _ rhs: Self) { self = addingProduct(lhs, rhs) }
}

func _formatFloat(_ value: Double, bits: Int) -> String {
    var text = String(_capacity: 32)
    text._length = _Host.formatFloat(value, bits, text._storage.bytes, 32)
    return text
}

func _parseFloat(_ text: String, bits: Int) -> Double? {
    var value: Double = 0
    if _Host.parseFloat(text._storage.bytes, text._length, bits, Builtin.address(&value)) == 0 {
        return nil
    }
    return value
}
