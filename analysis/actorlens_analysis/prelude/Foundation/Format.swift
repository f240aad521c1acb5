// `String(format:)`, for numbers and strings. What C leaves undefined stops the run.

protocol CVarArg {
    /// The text before any padding.
    func _formatted(_ conversion: _Conversion) -> String
}

struct _Conversion {
    var flags: [UInt8] = []
    var width: Int = 0
    var precision: Int? = nil
    var isLong: Bool = false
    var letter: UInt8 = 0
    /// Of the argument, from 1, where the format names it.
    var position: Int? = nil

    func has(_ flag: Unicode.Scalar) -> Bool { flags.contains(UInt8(ascii: flag)) }
    func isOne(of letters: String) -> Bool { letters.utf8.contains(letter) }
    func refuse() -> Never { _unsupported("this format for an argument of this type") }

    /// Reads from just after a percent sign.
    mutating func read(_ format: [UInt8], at offset: inout Int) {
        var ahead: Int = offset
        let named: Int = number(format, at: &ahead)
        if ahead < format.count && format[ahead] == 36 {
            position = named
            offset = ahead + 1
        }
        while offset < format.count && "-+ 0#".utf8.contains(format[offset]) {
            flags.append(format[offset])
            offset += 1
        }
        width = number(format, at: &offset)
        if offset < format.count && format[offset] == 46 {
            offset += 1
            precision = number(format, at: &offset)
        }
        while offset < format.count && format[offset] == 108 {
            isLong = true
            offset += 1
        }
        guard offset < format.count else { refuse() }
        letter = format[offset]
        offset += 1
        if has("#") && !isOne(of: "xX") { refuse() }
    }

    func number(_ format: [UInt8], at offset: inout Int) -> Int {
        var value: Int = 0
        while offset < format.count && _digitValue(format[offset]) < 10 {
            value = value * 10 + Int(_digitValue(format[offset]))
            offset += 1
        }
        return value
    }

    func signed(_ digits: String, isNegative: Bool, padsWithZeros: Bool) -> String {
        var sign: String = isNegative ? "-" : ""
        if !isNegative && !isOne(of: "uxXo") { sign = has("+") ? "+" : (has(" ") ? " " : "") }
        if has("#") && isOne(of: "xX") && digits != "0" { sign = isOne(of: "x") ? "0x" : "0X" }
        guard padsWithZeros && has("0") && !has("-") else { return sign + digits }
        return sign + _filler("0", width - sign._length - digits._length) + digits
    }

    func padded(_ text: String) -> String {
        // On Linux, Foundation gives an object no padding.
        let spaces: String = isOne(of: "@") ? "" : _filler(" ", width - text._length)
        return has("-") ? text + spaces : spaces + text
    }

    /// Without an `l`, C reads 32 bits of the argument.
    func integer(_ bits: Int64) -> String {
        if isOne(of: "c") && bits > 0 && bits < 128 {
            return Unicode.Scalar(UInt8(bits)).description
        }
        guard isOne(of: "diuxXo") else { refuse() }
        var value: Int64 = bits
        if !isLong {
            value = isOne(of: "di") ? Int64(Int32(truncatingIfNeeded: bits)) : bits & 0xFFFF_FFFF
        }
        let isNegative: Bool = isOne(of: "di") && value < 0
        let size: UInt64 = isNegative ? value.magnitude : UInt64(bitPattern: value)
        let radix: Int = isOne(of: "xX") ? 16 : (isOne(of: "o") ? 8 : 10)
        var digits = String(size, radix: radix, uppercase: isOne(of: "X"))
        if let precision {
            digits =
                precision == 0 && size == 0 ? "" : _filler("0", precision - digits._length) + digits
        }
        return signed(digits, isNegative: isNegative, padsWithZeros: precision == nil)
    }

    func float(_ value: Double) -> String {
        guard isOne(of: "eEfgG") else { refuse() }
        let places: Int = precision ?? 6
        var digits = String(_capacity: places + 320)
        digits._length = _Host.formatWithPrecision(
            value.magnitude, letter, places, digits._storage.bytes, places + 320)
        return signed(digits, isNegative: value._isNegative, padsWithZeros: value.isFinite)
    }
}

func _filler(_ piece: String, _ count: Int) -> String {
    String(repeating: piece, count: count > 0 ? count : 0)
}

extension BinaryInteger {
    func _formatted(_ conversion: _Conversion) -> String {
        if conversion.isLong && Self._bits < 64 { conversion.refuse() }
        return conversion.integer(Int64(truncatingIfNeeded: self))
    }
}

extension BinaryFloatingPoint {
    func _formatted(_ conversion: _Conversion) -> String { conversion.float(Double(self)) }
}

extension String: CVarArg {
    func _formatted(_ conversion: _Conversion) -> String {
        guard conversion.isOne(of: "@") && conversion.precision == nil else { conversion.refuse() }
        return self
    }

    init(format: String, _ arguments: any CVarArg...) {
        self.init(format: format, arguments: arguments)
    }

    init(format: String, arguments: [any CVarArg]) {
        let source = Array<UInt8>(format.utf8)
        var text = String()
        var offset: Int = 0
        var used: Int = 0
        while offset < source.count {
            offset += 1
            guard source[offset - 1] == 37 else {
                text._append(byte: source[offset - 1])
                continue
            }
            var conversion = _Conversion()
            conversion.read(source, at: &offset)
            if conversion.letter == 37 {
                text._append(byte: 37)
                continue
            }
            if let position = conversion.position { used = position - 1 }
            guard arguments.indices ~= used else { _unsupported("a format with too few arguments") }
            text._append(conversion.padded(arguments[used]._formatted(conversion)))
            used += 1
        }
        self = text
    }
}

extension Int: CVarArg {}
extension Int8: CVarArg {}
extension Int16: CVarArg {}
extension Int32: CVarArg {}
extension Int64: CVarArg {}
extension UInt: CVarArg {}
extension UInt8: CVarArg {}
extension UInt16: CVarArg {}
extension UInt32: CVarArg {}
extension UInt64: CVarArg {}
extension Float: CVarArg {}
extension Double: CVarArg {}
extension CGFloat: CVarArg {}

func _zeroPadded(_ digits: String, _ width: Int) -> String {
    _filler("0", width - digits._length) + digits
}
