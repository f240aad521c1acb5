// Decimal numbers of up to 38 digits. The host does the arithmetic, on these same 20 bytes.

struct Decimal: Hashable, Comparable, SignedNumeric, Strideable, ExpressibleByFloatLiteral, Codable,
    CustomStringConvertible, Sendable
{
    typealias IntegerLiteralType = Int
    typealias FloatLiteralType = Double
    typealias Magnitude = Decimal
    typealias Stride = Decimal
    typealias RoundingMode = _RoundingMode

    var _exponent: Int8 = 0
    /// 1 if negative, 2 if not a number.
    var _flags: UInt8 = 0
    var _unused: UInt16 = 0
    var _significand: (UInt16, UInt16, UInt16, UInt16, UInt16, UInt16, UInt16, UInt16) =
        (0, 0, 0, 0, 0, 0, 0, 0)

    init() {}

    init(_text text: String) {
        var value = Decimal()
        _Host.parseDecimal(text._storage.bytes, text._length, _bytes(of: &value))
        self = value
    }

    init?(string: String, locale: Locale? = nil) {
        self.init(_text: string)
        if isNaN { return nil }
    }

    init(_ value: Int) { self.init(_text: value.description) }
    init<T: _CodableInteger>(_ value: T) { self.init(_text: value.description) }
    init?<T: BinaryInteger>(exactly source: T) { self.init(_text: source.description) }
    init(integerLiteral value: Int) { self.init(value) }
    init(floatLiteral value: Double) { self.init(value) }

    /// Scaling by tens rounds at each step, so that 19.99 becomes 19.98999999999999488.
    init(_ value: Double) {
        if value.isInfinite { _trap("a Decimal cannot be infinite") }
        var size: Double = value.magnitude
        var exponent: Int = 0
        while size > 0 && size < 0x1p64 {
            size *= 10
            exponent -= 1
        }
        while size >= 0x1p64 {
            size /= 10
            exponent += 1
        }
        self.init(_text: value.isNaN ? "" : "\(value < 0 ? "-" : "")\(UInt64(size))e\(exponent)")
    }

    init(sign: FloatingPointSign, exponent: Int, significand: Decimal) {
        self = significand * Decimal(_text: (sign == .minus ? "-1e" : "1e") + exponent.description)
    }

    static var nan: Decimal { Decimal(_text: "") }
    static var greatestFiniteMagnitude: Decimal { Decimal(_text: "\(UInt128.max)e127") }
    static var leastFiniteMagnitude: Decimal { -greatestFiniteMagnitude }
    static var pi: Decimal { Decimal(_text: "3.14159265358979323846264338327950288419") }

    var isNaN: Bool { _flags == 2 }
    var isFinite: Bool { !isNaN }
    var isZero: Bool { !isNaN && _digits == 0 }
    var isSignMinus: Bool { _flags == 1 }
    var sign: FloatingPointSign { isSignMinus ? .minus : .plus }
    var exponent: Int { Int(_exponent) }
    var significand: Decimal { Decimal(_text: _digits.description) }
    var magnitude: Decimal { isSignMinus ? -self : self }

    var _digits: UInt128 {
        var copy: Decimal = self
        var digits: UInt128 = 0
        Builtin.move(_bytes(of: &digits), Builtin.advance(_bytes(of: &copy), 4), 16)
        return digits
    }

    var description: String {
        if isNaN { return "NaN" }
        let sign: String = isSignMinus ? "-" : ""
        if exponent >= 0 { return sign + _digits.description + _filler("0", exponent) }
        let digits: String = _zeroPadded(_digits.description, 1 - exponent)
        let point: Int = digits._length + exponent
        return sign + digits._part(0, point) + "." + digits._part(point, digits._length)
    }

    var _double: Double {
        if isNaN { return Double.nan }
        var value = Double(_digits)
        for _ in 0..<abs(exponent) { value = exponent < 0 ? value / 10 : value * 10 }
        return isSignMinus ? -value : value
    }

    func _calculated(_ operation: Int, _ other: Decimal) -> Decimal {
        var left: Decimal = self
        var right: Decimal = other
        _Host.calculateDecimal(operation, _bytes(of: &left), _bytes(of: &right))
        return left
    }

    static prefix func - (value: Decimal) -> Decimal {
        var result: Decimal = value
        if !value.isZero && !value.isNaN { result._flags ^= 1 }
        return result
    }

    static func + (lhs: Decimal, rhs: Decimal) -> Decimal { lhs._calculated(0, rhs) }
    static func - (lhs: Decimal, rhs: Decimal) -> Decimal { lhs._calculated(0, -rhs) }
    static func * (lhs: Decimal, rhs: Decimal) -> Decimal { lhs._calculated(1, rhs) }
    static func / (lhs: Decimal, rhs: Decimal) -> Decimal { lhs._calculated(2, rhs) }
    static func *= (lhs: inout Decimal, rhs: Decimal) { lhs = lhs * rhs }
    static func /= (lhs: inout Decimal, rhs: Decimal) { lhs = lhs / rhs }

    static func == (lhs: Decimal, rhs: Decimal) -> Bool {
        lhs._flags == rhs._flags && lhs._exponent == rhs._exponent && lhs._digits == rhs._digits
    }

    /// NaN is less than every number.
    static func < (lhs: Decimal, rhs: Decimal) -> Bool {
        if lhs.isNaN || rhs.isNaN { return !rhs.isNaN }
        // Numbers of one sign have a difference that cannot overflow.
        return lhs.isSignMinus == rhs.isSignMinus ? (lhs - rhs).isSignMinus : lhs.isSignMinus
    }

    func hash(into hasher: inout Hasher) { hasher.combine(_digits) }
    func distance(to other: Decimal) -> Decimal { other - self }
    func advanced(by n: Decimal) -> Decimal { self + n }

    func _rounded(_ scale: Int, _ mode: _RoundingMode) -> Decimal {
        let dropped: Int = -scale - exponent
        if dropped <= 0 || isNaN { return self }
        var kept: UInt128 = _digits
        for _ in 1..<dropped { kept /= 10 }
        let first: UInt128 = kept % 10
        kept /= 10
        // The last digit is never zero, so something is lost, and a tie loses just one digit.
        let grows: Bool
        switch mode {
        case .plain: grows = first >= 5
        case .down: grows = isSignMinus
        case .up: grows = !isSignMinus
        case .bankers: grows = first > 5 || (first == 5 && (dropped > 1 || kept % 2 == 1))
        }
        return Decimal(_text: "\(isSignMinus ? "-" : "")\(grows ? kept + 1 : kept)e\(-scale)")
    }

    init(from decoder: any Decoder) throws {
        _unsupported("decoding a Decimal other than from JSON")
    }

    func encode(to encoder: any Encoder) throws {
        _unsupported("encoding a Decimal other than as JSON")
    }
}

extension Decimal: _SpecialInJSON {
    static func _read(at place: _CodingPlace) throws -> Any {
        try place.require(.number, Decimal.self, "Decimal")
        guard let value = Decimal(string: place.node.text) else {
            throw place.corrupted(place.unexpected("a number that Decimal can hold"))
        }
        return value
    }

    func _write(at place: _CodingPlace) throws { place.write(.number, description) }
}

func _bytes<T>(of variable: inout T) -> _Pointer<UInt8> {
    Builtin.reinterpret(Builtin.address(&variable))
}

enum _RoundingMode: UInt, Sendable {
    case plain
    case down
    case up
    case bankers
}

/// Foundation takes pointers, which `&` makes.
func NSDecimalRound(
    _ result: inout Decimal, _ number: inout Decimal, _ scale: Int, _ mode: Decimal.RoundingMode
) {
    result = number._rounded(scale, mode)
}

func pow(_ x: Decimal, _ y: Int) -> Decimal {
    var result: Decimal = 1
    var base: Decimal = x
    var rest = UInt(y)
    while rest > 0 {
        if rest & 1 == 1 { result *= base }
        rest >>= 1
        if rest > 0 { base *= base }
    }
    return result
}
