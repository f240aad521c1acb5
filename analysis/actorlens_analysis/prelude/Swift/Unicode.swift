// Unicode scalars, and their encoding as UTF-8.

typealias UnicodeScalar = Unicode.Scalar
typealias UTF8 = Unicode.UTF8
typealias UTF16 = Unicode.UTF16

enum Unicode {
    enum UTF8 {
        typealias CodeUnit = UInt8

        case _unused
    }

    enum UTF16 {
        typealias CodeUnit = UInt16

        case _unused
    }

    struct Scalar: Hashable, Comparable, ExpressibleByUnicodeScalarLiteral,
        LosslessStringConvertible, CustomDebugStringConvertible, Sendable
    {
        typealias UnicodeScalarLiteralType = String

        let value: UInt32

        init(_value value: UInt32) { self.value = value }
        init(_ byte: UInt8) { value = Builtin.convert(byte) }
        init(_ scalar: Unicode.Scalar) { self = scalar }
        init(unicodeScalarLiteral text: String) { value = text._scalar(at: 0) }

        init?(_ code: UInt32) {
            if code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) { return nil }
            value = code
        }

        init?(_ code: UInt16) { self.init(UInt32(code)) }

        init?(_ code: Int) {
            guard let narrow = UInt32(exactly: code) else { return nil }
            self.init(narrow)
        }

        init?(_ description: String) {
            guard !description.isEmpty, _scalarWidth(description._byte(0)) == description._length
            else { return nil }
            value = description._scalar(at: 0)
        }

        var isASCII: Bool { value < 128 }
        var properties: Properties { Properties(_value: value) }

        var description: String {
            var text = String()
            text._append(scalar: value)
            return text
        }

        var debugDescription: String { "\"" + escaped(asASCII: true) + "\"" }

        func escaped(asASCII forceASCII: Bool) -> String {
            var text = String()
            if isASCII {
                text._appendEscaped(Builtin.convert(value))
            } else if forceASCII {
                text._appendEscaped(scalar: value)
            } else {
                text._append(scalar: value)
            }
            return text
        }

        static func < (lhs: Unicode.Scalar, rhs: Unicode.Scalar) -> Bool { lhs.value < rhs.value }

        struct Properties {
            let _value: UInt32

            func _has(_ name: String) -> Bool {
                _Host.hasProperty(name._storage.bytes, name._length, _value) != 0
            }

            var _bits: Int { _Host.scalarProperties(_value) }

            var isAlphabetic: Bool { _bits & 1 != 0 }
            var isUppercase: Bool { _bits & 2 != 0 }
            var isLowercase: Bool { _bits & 4 != 0 }
            var isWhitespace: Bool { _bits & 8 != 0 }
            var _isNumeric: Bool { _bits & 16 != 0 }
            var _isPunctuation: Bool { _bits & 32 != 0 }
            var _isSymbol: Bool { _bits & 64 != 0 }
            var isCased: Bool { _bits & 128 != 0 }
            var isASCIIHexDigit: Bool { _has("ASCIIHexDigit=Yes") }
            var isDash: Bool { _has("Dash=Yes") }
            var isDiacritic: Bool { _has("Diacritic=Yes") }
            var isEmoji: Bool { _has("Emoji=Yes") }
            var isEmojiModifier: Bool { _has("EmojiModifier=Yes") }
            var isEmojiModifierBase: Bool { _has("EmojiModifierBase=Yes") }
            var isEmojiPresentation: Bool { _has("EmojiPresentation=Yes") }
            var isGraphemeExtend: Bool { _has("GraphemeExtend=Yes") }
            var isHexDigit: Bool { _has("HexDigit=Yes") }
            var isIDContinue: Bool { _has("IDContinue=Yes") }
            var isIDStart: Bool { _has("IDStart=Yes") }
            var isIdeographic: Bool { _has("Ideographic=Yes") }
            var isMath: Bool { _has("Math=Yes") }
            var isQuotationMark: Bool { _has("QuotationMark=Yes") }
            var isSentenceTerminal: Bool { _has("SentenceTerminal=Yes") }
            var isTerminalPunctuation: Bool { _has("TerminalPunctuation=Yes") }
            var isVariationSelector: Bool { _has("VariationSelector=Yes") }
            var isXIDContinue: Bool { _has("XIDContinue=Yes") }
            var isXIDStart: Bool { _has("XIDStart=Yes") }

            var numericValue: Double? {
                let number: Double = _Host.numericValue(_value)
                return number.isNaN ? nil : number
            }
        }
    }
}

extension UInt8 {
    init(ascii scalar: Unicode.Scalar) {
        guard scalar.isASCII else { _trap("the scalar is not ASCII") }
        self = Builtin.convert(scalar.value)
    }
}

extension UInt32 {
    init(_ scalar: Unicode.Scalar) { self = scalar.value }
}

/// How many bytes the scalar that starts with this one takes.
func _scalarWidth(_ lead: UInt8) -> Int {
    if Builtin.less(lead, 0x80) { return 1 }
    if Builtin.less(lead, 0xE0) { return 2 }
    return Builtin.less(lead, 0xF0) ? 3 : 4
}

func _isContinuation(_ byte: UInt8) -> Bool { Builtin.equal(Builtin.and(byte, 0xC0), 0x80) }

extension String {
    func _scalar(at offset: Int) -> UInt32 {
        let width: Int = _scalarWidth(_byte(offset))
        var scalar = UInt32(_byte(offset))
        if width == 1 { return scalar }
        scalar &= width == 2 ? 0x1F : (width == 3 ? 0x0F : 0x07)
        for following in 1..<width {
            scalar = scalar * 64 + UInt32(_byte(offset + following) & 0x3F)
        }
        return scalar
    }

    mutating func _append(scalar: UInt32) {
        if Builtin.less(scalar, 0x80) {
            _append(byte: Builtin.convert(scalar))
            return
        }
        var shift: UInt32 = 18
        var marker: UInt32 = 0xF0
        if Builtin.less(scalar, 0x800) {
            shift = 6
            marker = 0xC0
        } else if Builtin.less(scalar, 0x10000) {
            shift = 12
            marker = 0xE0
        }
        _append(byte: Builtin.convert(Builtin.or(marker, Builtin.shiftRight(scalar, shift))))
        while Builtin.less(0, shift) {
            shift = Builtin.subtract(shift, 6)
            let bits: UInt32 = Builtin.and(Builtin.shiftRight(scalar, shift), 0x3F)
            _append(byte: Builtin.convert(Builtin.or(bits, 0x80)))
        }
    }

    init(_ scalar: Unicode.Scalar) { self = scalar.description }

    /// Each longest run of bytes that begins a scalar and does not finish it becomes U+FFFD.
    init<C: Collection>(decoding codeUnits: C, as encoding: Unicode.UTF8.Type)
    where C.Element == UInt8 {
        self = _repairedText(Array<UInt8>(codeUnits))
    }

    init(cString bytes: [UInt8]) {
        guard let end = bytes.firstIndex(of: 0) else { _trap("a C string must end with a zero") }
        self.init(decoding: bytes[..<end], as: UTF8.self)
    }

    init(cString characters: [CChar]) {
        self.init(cString: characters.map { UInt8(bitPattern: $0) })
    }

    init?<S: Sequence>(validating codeUnits: S, as encoding: Unicode.UTF8.Type)
    where S.Element == UInt8 {
        let bytes = Array<UInt8>(codeUnits)
        self = _repairedText(bytes)
        guard utf8.elementsEqual(bytes) else { return nil }
    }

    /// Half of a surrogate pair becomes U+FFFD.
    init<C: Collection>(decoding codeUnits: C, as encoding: Unicode.UTF16.Type)
    where C.Element == UInt16 {
        self.init()
        var rest = ArraySlice<UInt16>(codeUnits)
        while let unit = rest.popFirst() {
            var scalar = UInt32(unit)
            if unit >> 10 == 0x36, let low = rest.first, low >> 10 == 0x37 {
                scalar = 0x10000 + (scalar & 0x3FF) << 10 + UInt32(rest.removeFirst() & 0x3FF)
            }
            _append(scalar: Unicode.Scalar(scalar)?.value ?? 0xFFFD)
        }
    }
}

func _repairedText(_ bytes: [UInt8]) -> String {
    var text = String(_capacity: bytes.count)
    var offset: Int = 0
    while offset < bytes.count {
        let lead: UInt8 = bytes[offset]
        let canLead: Bool = lead < 0x80 || (lead >= 0xC2 && lead <= 0xF4)
        let width: Int = canLead ? _scalarWidth(lead) : 0
        // These limits on the second byte rule out overlong forms, surrogates and values too large.
        var lowest: UInt8 = lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80)
        var highest: UInt8 = lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF)
        var end: Int = offset + 1
        while end < offset + width && end < bytes.count && bytes[end] >= lowest
            && bytes[end] <= highest
        {
            end += 1
            lowest = 0x80
            highest = 0xBF
        }
        if end == offset + width {
            text._append(Builtin.advance(bytes._buffer.elements, offset), width)
        } else {
            text._append(scalar: 0xFFFD)
        }
        offset = end
    }
    return text
}
