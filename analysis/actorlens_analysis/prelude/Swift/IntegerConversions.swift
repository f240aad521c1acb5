// Integers from other numbers and from text, and text from integers.

extension BinaryInteger {
    init() { self = 0 }

    static func _holds<Other: BinaryInteger>(_ source: Other) -> Bool {
        let converted: Self = Builtin.convert(source)
        let restored: Other = Builtin.convert(converted)
        let keepsSign: Bool = Builtin.equal(Builtin.less(converted, 0), Builtin.less(source, 0))
        return Builtin.and(Builtin.equal(restored, source), keepsSign)
    }

    /// `_highest` may round in a float; the power of two just above it never does.
    static func _holds<Other: BinaryFloatingPoint>(whole source: Other) -> Bool {
        let lowest: Other = Builtin.convert(Self._lowest)
        let half: Other = Builtin.convert(Builtin.add(Builtin.shiftRight(Self._highest, 1), 1))
        return source.isFinite && Builtin.lessOrEqual(lowest, source)
            && Builtin.less(source, Builtin.add(half, half))
    }

    init<Other: BinaryInteger>(_ source: Other) {
        guard Self._holds(source) else { _failedConversion() }
        self = Builtin.convert(source)
    }

    init?<Other: BinaryInteger>(exactly source: Other) {
        guard Self._holds(source) else { return nil }
        self = Builtin.convert(source)
    }

    init<Other: BinaryInteger>(truncatingIfNeeded source: Other) { self = Builtin.convert(source) }

    init<Other: BinaryInteger>(clamping source: Other) {
        if Self._holds(source) {
            self = Builtin.convert(source)
        } else {
            self = Builtin.less(source, 0) ? Self._lowest : Self._highest
        }
    }

    init<Other: BinaryFloatingPoint>(_ source: Other) {
        let whole: Other = Builtin.math("trunc", source)
        guard Self._holds(whole: whole) else { _failedConversion() }
        self = Builtin.convert(whole)
    }

    init?<Other: BinaryFloatingPoint>(exactly source: Other) {
        guard Builtin.equal(Builtin.math("trunc", source), source), Self._holds(whole: source)
        else {
            return nil
        }
        self = Builtin.convert(source)
    }

    var description: String { _spelled(radix: 10, firstLetter: 97) }

    /// The remainders of a negative value are negated one by one, since `min` itself cannot be.
    func _spelled(radix: Self, firstLetter: UInt8) -> String {
        let capacity: Int = 129
        let text: _Pointer<UInt8> = Builtin.allocate(capacity)
        var start: Int = capacity
        var rest: Self = self
        repeat {
            var digit: UInt8 = Builtin.convert(Builtin.remainder(rest, radix))
            if Builtin.less(rest, 0) { digit = Builtin.subtract(0, digit) }
            let base: UInt8 = Builtin.less(digit, 10) ? 48 : Builtin.subtract(firstLetter, 10)
            start = Builtin.subtract(start, 1)
            Builtin.initialize(Builtin.advance(text, start), Builtin.add(base, digit))
            rest = Builtin.divide(rest, radix)
        } while Builtin.xor(Builtin.equal(rest, 0), true)
        if Builtin.less(self, 0) {
            start = Builtin.subtract(start, 1)
            Builtin.initialize(Builtin.advance(text, start), 45)
        }
        let result: String = _makeString(
            Builtin.advance(text, start), Builtin.subtract(capacity, start))
        Builtin.deallocate(text)
        return result
    }

    /// A negative number is accumulated below zero, so that `min` is within reach.
    static func _parse(_ text: String, radix: UInt8) -> Self? {
        if text.isEmpty { return nil }
        let isNegative: Bool = Builtin.equal(text._byte(0), 45)
        var offset: Int = isNegative || Builtin.equal(text._byte(0), 43) ? 1 : 0
        if offset == text._length { return nil }
        let base: Self = Builtin.convert(radix)
        var value: Self = 0
        while offset < text._length {
            let digitValue: UInt8 = _digitValue(text._byte(offset))
            if Builtin.lessOrEqual(radix, digitValue) { return nil }
            if Builtin.multiplyOverflows(value, base) { return nil }
            value = Builtin.multiply(value, base)
            let digit: Self = Builtin.convert(digitValue)
            if isNegative {
                if Builtin.subtractOverflows(value, digit) { return nil }
                value = Builtin.subtract(value, digit)
            } else {
                if Builtin.addOverflows(value, digit) { return nil }
                value = Builtin.add(value, digit)
            }
            offset += 1
        }
        return value
    }
}

func numericCast<T: BinaryInteger, U: BinaryInteger>(_ x: T) -> U { U(x) }

/// 255 for a byte that is a digit in no radix.
func _digitValue(_ byte: UInt8) -> UInt8 {
    let digit: UInt8 = Builtin.subtract(byte, 48)
    if Builtin.less(digit, 10) { return digit }
    let letter: UInt8 = Builtin.subtract(Builtin.or(byte, 32), 97)
    return Builtin.less(letter, 26) ? Builtin.add(letter, 10) : 255
}

func _checkRadix(_ radix: Int) {
    if radix < 2 || radix > 36 { _trap("a radix must be from 2 to 36") }
}

extension FixedWidthInteger {
    init?(_ description: String) {
        guard let value = Self._parse(description, radix: 10) else { return nil }
        self = value
    }

    init?<S: StringProtocol>(_ text: S, radix: Int = 10) {
        _checkRadix(radix)
        guard let value = Self._parse(text._string, radix: Builtin.convert(radix)) else {
            return nil
        }
        self = value
    }
}

extension String {
    init<T: BinaryInteger>(_ value: T, radix: Int, uppercase: Bool = false) {
        _checkRadix(radix)
        self = value._spelled(radix: Builtin.convert(radix), firstLetter: uppercase ? 65 : 97)
    }
}
