// One grapheme cluster, held as a string.

struct Character: Hashable, Comparable, ExpressibleByExtendedGraphemeClusterLiteral,
    CustomStringConvertible, CustomDebugStringConvertible, Sendable
{
    typealias ExtendedGraphemeClusterLiteralType = String
    typealias UnicodeScalarLiteralType = String

    let _text: String

    init(_text text: String) { _text = text }
    init(extendedGraphemeClusterLiteral text: String) { _text = text }
    init(unicodeScalarLiteral text: String) { _text = text }
    init(_ scalar: Unicode.Scalar) { _text = scalar.description }

    init(_ text: String) {
        guard text.count == 1 else { _trap("a Character needs a string of exactly one character") }
        _text = text
    }

    var description: String { _text }
    var debugDescription: String { _text.debugDescription }
    var unicodeScalars: String.UnicodeScalarView { _text.unicodeScalars }
    var utf8: String.UTF8View { _text.utf8 }
    var utf16: String.UTF16View { _text.utf16 }

    static func == (lhs: Character, rhs: Character) -> Bool { lhs._text == rhs._text }
    static func < (lhs: Character, rhs: Character) -> Bool { lhs._text < rhs._text }
    func hash(into hasher: inout Hasher) { _text.hash(into: &hasher) }

    func uppercased() -> String { _text.uppercased() }
    func lowercased() -> String { _text.lowercased() }

    /// A carriage return and line feed together count as a line feed.
    var asciiValue: UInt8? {
        if _text._length == 1 { return _text._byte(0) }
        if _text._byte(0) == 13 { return 10 }
        return nil
    }

    var isASCII: Bool { asciiValue != nil }

    var _firstScalar: UInt32 { _text._scalar(at: 0) }
    var _isOneScalar: Bool { _scalarWidth(_text._byte(0)) == _text._length }
    var _properties: Unicode.Scalar.Properties { Unicode.Scalar(_value: _firstScalar).properties }

    var isLetter: Bool { _properties.isAlphabetic }
    var isWhitespace: Bool { _properties.isWhitespace }
    var isNumber: Bool { _properties._isNumeric }
    var isPunctuation: Bool { _properties._isPunctuation }
    var isSymbol: Bool { _properties._isSymbol }
    var isMathSymbol: Bool { _properties.isMath }
    var isCurrencySymbol: Bool { _properties._has("Sc") }
    var isNewline: Bool { _isNewline(_firstScalar) }

    var isCased: Bool {
        (_isOneScalar && _properties.isCased) || uppercased() != _text || lowercased() != _text
    }

    var isUppercase: Bool {
        (_isOneScalar && _properties.isUppercase) || (uppercased() == _text && isCased)
    }

    var isLowercase: Bool {
        (_isOneScalar && _properties.isLowercase) || (lowercased() == _text && isCased)
    }

    var isWholeNumber: Bool { wholeNumberValue != nil }

    var wholeNumberValue: Int? {
        guard _isOneScalar else { return nil }
        if _text._length > 1 { return Int(exactly: _Host.numericValue(_firstScalar)) }
        let digit = Int(_digitValue(_text._byte(0)))
        return digit < 10 ? digit : nil
    }

    var isHexDigit: Bool { hexDigitValue != nil }

    /// The full-width forms, which lie at a fixed distance from ASCII, count too.
    var hexDigitValue: Int? {
        var scalar: UInt32 = _firstScalar
        if scalar >= 0xFF10 && scalar <= 0xFF46 { scalar -= 0xFEE0 }
        guard _isOneScalar && scalar < 128 else { return nil }
        let digit = Int(_digitValue(UInt8(scalar)))
        return digit < 16 ? digit : nil
    }
}

func _isNewline(_ scalar: UInt32) -> Bool {
    (scalar >= 10 && scalar <= 13) || scalar == 0x85 || scalar == 0x2028 || scalar == 0x2029
}
