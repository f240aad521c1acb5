// Integer arithmetic, written once for every width. Only the primitive integer types can run it.

protocol BinaryInteger: Hashable, Numeric, CustomStringConvertible, Strideable, _PrimitiveNumber
where Magnitude: BinaryInteger, Magnitude.Magnitude == Magnitude {}

protocol FixedWidthInteger: BinaryInteger, LosslessStringConvertible
where Magnitude: FixedWidthInteger & UnsignedInteger, Stride: FixedWidthInteger & SignedInteger {}

protocol SignedInteger: BinaryInteger, SignedNumeric {}
protocol UnsignedInteger: BinaryInteger {}

extension BinaryInteger {
    static var isSigned: Bool { Builtin.isSigned(Self.self) }
    static var _bits: Int { Builtin.multiply(Builtin.size(Self.self), 8) }

    static var _lowest: Self {
        let top: Self = Builtin.convert(Builtin.subtract(Self._bits, 1))
        return Builtin.isSigned(Self.self) ? Builtin.shiftLeft(1, top) : 0
    }

    static var _highest: Self { Builtin.subtract(Self._lowest, 1) }

    var bitWidth: Int { Self._bits }
    var trailingZeroBitCount: Int { Builtin.convert(Builtin.countTrailingZeros(self)) }

    var magnitude: Magnitude {
        Builtin.convert(Builtin.less(self, 0) ? Builtin.subtract(0, self) : self)
    }

    func signum() -> Self {
        if Builtin.less(self, 0) { return Builtin.subtract(0, 1) }
        return Builtin.equal(self, 0) ? 0 : 1
    }

    func hash(into hasher: inout Hasher) { hasher._mix(Builtin.convert(self)) }

    static func == (lhs: Self, rhs: Self) -> Bool { Builtin.equal(lhs, rhs) }
    static func != (lhs: Self, rhs: Self) -> Bool { Builtin.xor(Builtin.equal(lhs, rhs), true) }
    static func < (lhs: Self, rhs: Self) -> Bool { Builtin.less(lhs, rhs) }
    static func <= (lhs: Self, rhs: Self) -> Bool { Builtin.lessOrEqual(lhs, rhs) }
    static func > (lhs: Self, rhs: Self) -> Bool { Builtin.less(rhs, lhs) }
    static func >= (lhs: Self, rhs: Self) -> Bool { Builtin.lessOrEqual(rhs, lhs) }

    static func + (lhs: Self, rhs: Self) -> Self {
        if Builtin.addOverflows(lhs, rhs) { _overflowed() }
        return Builtin.add(lhs, rhs)
    }

    static func - (lhs: Self, rhs: Self) -> Self {
        if Builtin.subtractOverflows(lhs, rhs) { _overflowed() }
        return Builtin.subtract(lhs, rhs)
    }

    static func * (lhs: Self, rhs: Self) -> Self {
        if Builtin.multiplyOverflows(lhs, rhs) { _overflowed() }
        return Builtin.multiply(lhs, rhs)
    }

    static func / (lhs: Self, rhs: Self) -> Self {
        if Builtin.lessOrEqual(rhs, 0) { lhs._checkDivision(by: rhs) }
        return Builtin.divide(lhs, rhs)
    }

    static func % (lhs: Self, rhs: Self) -> Self {
        if Builtin.lessOrEqual(rhs, 0) { lhs._checkDivision(by: rhs) }
        return Builtin.remainder(lhs, rhs)
    }

    /// For a divisor that is not positive. Dividing by -1 overflows where negating does.
    func _checkDivision(by divisor: Self) {
        if Builtin.equal(divisor, 0) { _dividedByZero() }
        if Builtin.equal(Builtin.add(divisor, 1), 0) && Builtin.subtractOverflows(0, self) {
            _overflowed()
        }
    }

    static func += (lhs: inout Self, rhs: Self) {
        if Builtin.addOverflows(lhs, rhs) { _overflowed() }
        lhs = Builtin.add(lhs, rhs)
    }

    static func -= (lhs: inout Self, rhs: Self) {
        if Builtin.subtractOverflows(lhs, rhs) { _overflowed() }
        lhs = Builtin.subtract(lhs, rhs)
    }

    static func *= (lhs: inout Self, rhs: Self) { lhs = lhs * rhs }
    static func /= (lhs: inout Self, rhs: Self) { lhs = lhs / rhs }
    static func %= (lhs: inout Self, rhs: Self) { lhs = lhs % rhs }

    func quotientAndRemainder(dividingBy rhs: Self) -> (quotient: Self, remainder: Self) {
        (quotient: self / rhs, remainder: self % rhs)
    }

    func isMultiple(of other: Self) -> Bool {
        if Builtin.equal(other, 0) { return Builtin.equal(self, 0) }
        return Builtin.equal(Builtin.remainder(magnitude, other.magnitude), 0)
    }

    static prefix func ~ (value: Self) -> Self { Builtin.xor(value, Builtin.subtract(0, 1)) }
    static func & (lhs: Self, rhs: Self) -> Self { Builtin.and(lhs, rhs) }
    static func | (lhs: Self, rhs: Self) -> Self { Builtin.or(lhs, rhs) }
    static func ^ (lhs: Self, rhs: Self) -> Self { Builtin.xor(lhs, rhs) }
    static func &= (lhs: inout Self, rhs: Self) { lhs = Builtin.and(lhs, rhs) }
    static func |= (lhs: inout Self, rhs: Self) { lhs = Builtin.or(lhs, rhs) }
    static func ^= (lhs: inout Self, rhs: Self) { lhs = Builtin.xor(lhs, rhs) }

    static func << <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        lhs._shifted(by: rhs, left: true)
    }

    static func >> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        lhs._shifted(by: rhs, left: false)
    }

    static func <<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) {
        lhs = lhs._shifted(by: rhs, left: true)
    }

    static func >>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) {
        lhs = lhs._shifted(by: rhs, left: false)
    }

    /// A negative count shifts the other way, and one past the width shifts every bit out.
    func _shifted<Other: BinaryInteger>(by count: Other, left: Bool) -> Self {
        let goesLeft: Bool = Builtin.xor(left, Builtin.less(count, 0))
        let distance: Other.Magnitude = count.magnitude
        let width: Other.Magnitude = Builtin.convert(Self._bits)
        if Builtin.less(distance, width) {
            let places: Self = Builtin.convert(distance)
            return goesLeft ? Builtin.shiftLeft(self, places) : Builtin.shiftRight(self, places)
        }
        if goesLeft || Builtin.lessOrEqual(0, self) { return 0 }
        return Builtin.subtract(0, 1)
    }

    func distance(to other: Self) -> Int {
        if Builtin.lessOrEqual(self, other) {
            let gap: Magnitude = Builtin.convert(Builtin.subtract(other, self))
            return Int(gap)
        }
        let gapLessOne: Magnitude = Builtin.convert(
            Builtin.subtract(Builtin.subtract(self, other), 1))
        return -1 - Int(gapLessOne)
    }

    func advanced(by n: Int) -> Self {
        guard let result = _advancedIfPossible(by: n) else { _overflowed() }
        return result
    }

    func _advancedIfPossible(by n: Int) -> Self? {
        guard Magnitude._holds(n.magnitude) else { return nil }
        let result: Self = Builtin.add(self, Builtin.convert(n))
        let wrapped: Bool = n < 0 ? Builtin.less(self, result) : Builtin.less(result, self)
        if wrapped { return nil }
        return result
    }

    func _successor() -> Self { Builtin.add(self, 1) }
}

extension SignedInteger {
    static prefix func - (value: Self) -> Self {
        if Builtin.subtractOverflows(0, value) { _overflowed() }
        return Builtin.subtract(0, value)
    }
}

// Integers of different types compare by value.
extension BinaryInteger {
    func _compared<Other: BinaryInteger>(to other: Other) -> Int {
        guard Self._holds(other) else { return Builtin.less(other, 0) ? 1 : -1 }
        let converted: Self = Builtin.convert(other)
        if Builtin.less(self, converted) { return -1 }
        return Builtin.equal(self, converted) ? 0 : 1
    }

    @_disfavoredOverload
    static func == <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool {
        lhs._compared(to: rhs) == 0
    }

    @_disfavoredOverload
    static func != <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool {
        lhs._compared(to: rhs) != 0
    }

    @_disfavoredOverload
    static func < <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool {
        lhs._compared(to: rhs) < 0
    }

    @_disfavoredOverload
    static func <= <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool {
        lhs._compared(to: rhs) <= 0
    }

    @_disfavoredOverload
    static func > <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool {
        lhs._compared(to: rhs) > 0
    }

    @_disfavoredOverload
    static func >= <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool {
        lhs._compared(to: rhs) >= 0
    }
}

extension FixedWidthInteger {
    static var bitWidth: Int { Self._bits }
    static var min: Self { Self._lowest }
    static var max: Self { Self._highest }

    var nonzeroBitCount: Int { Builtin.convert(Builtin.countOnes(self)) }
    var leadingZeroBitCount: Int { Builtin.convert(Builtin.countLeadingZeros(self)) }

    var byteSwapped: Self {
        var result: Self = 0
        for byte in 0..<Builtin.size(Self.self) {
            let bits: UInt8 = Builtin.convert(self >> (byte * 8))
            result = Builtin.or(result << 8, Builtin.convert(bits))
        }
        return result
    }

    // Every machine that runs the prelude is little-endian.
    var littleEndian: Self { self }
    var bigEndian: Self { byteSwapped }
    init(littleEndian value: Self) { self = value }
    init(bigEndian value: Self) { self = value.byteSwapped }

    static func &+ (lhs: Self, rhs: Self) -> Self { Builtin.add(lhs, rhs) }
    static func &- (lhs: Self, rhs: Self) -> Self { Builtin.subtract(lhs, rhs) }
    static func &* (lhs: Self, rhs: Self) -> Self { Builtin.multiply(lhs, rhs) }
    static func &+= (lhs: inout Self, rhs: Self) { lhs = Builtin.add(lhs, rhs) }
    static func &-= (lhs: inout Self, rhs: Self) { lhs = Builtin.subtract(lhs, rhs) }
    static func &*= (lhs: inout Self, rhs: Self) { lhs = Builtin.multiply(lhs, rhs) }

    static func _masked<Other: BinaryInteger>(_ count: Other) -> Self {
        let places: Int = Builtin.convert(count)
        return Builtin.convert(Builtin.and(places, Builtin.subtract(Self._bits, 1)))
    }

    static func &<< <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        Builtin.shiftLeft(lhs, Self._masked(rhs))
    }

    static func &>> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        Builtin.shiftRight(lhs, Self._masked(rhs))
    }

    static func &<<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs &<< rhs }
    static func &>>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs &>> rhs }

    func addingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool) {
        (Builtin.add(self, rhs), Builtin.addOverflows(self, rhs))
    }

    func subtractingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool) {
        (Builtin.subtract(self, rhs), Builtin.subtractOverflows(self, rhs))
    }

    func multipliedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool) {
        (Builtin.multiply(self, rhs), Builtin.multiplyOverflows(self, rhs))
    }

    func _quotientOverflows(_ divisor: Self) -> Bool {
        Self.isSigned && self == Self._lowest && Builtin.equal(Builtin.add(divisor, 1), 0)
    }

    func dividedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool) {
        if Builtin.equal(rhs, 0) || _quotientOverflows(rhs) { return (self, true) }
        return (Builtin.divide(self, rhs), false)
    }

    func remainderReportingOverflow(dividingBy rhs: Self) -> (partialValue: Self, overflow: Bool) {
        if Builtin.equal(rhs, 0) { return (self, true) }
        if _quotientOverflows(rhs) { return (0, true) }
        return (Builtin.remainder(self, rhs), false)
    }

    func multipliedFullWidth(by other: Self) -> (high: Self, low: Magnitude) {
        if Self._bits > 64 { _unsupported("a full-width product of 128-bit integers") }
        let left: UInt128 = Builtin.convert(self)
        let product: UInt128 = Builtin.multiply(left, Builtin.convert(other))
        let high: Self = Builtin.convert(Builtin.shiftRight(product, Builtin.convert(Self._bits)))
        let low: Magnitude = Builtin.convert(product)
        return (high, low)
    }

    func dividingFullWidth(_ dividend: (high: Self, low: Magnitude))
        -> (quotient: Self, remainder: Self)
    {
        if Self._bits > 64 { _unsupported("a full-width quotient of 128-bit integers") }
        let bits: UInt128 = UInt128(truncatingIfNeeded: dividend.high) << Self._bits
        let whole: UInt128 = bits | UInt128(dividend.low)
        guard Self.isSigned else {
            return (Self(whole / UInt128(self)), Self(whole % UInt128(self)))
        }
        let signed = Int128(bitPattern: whole)
        return (Self(signed / Int128(self)), Self(signed % Int128(self)))
    }
}
