// What Foundation adds to strings.

/// Only the sets below run. Each is a list of tests, of which a member passes at least one.
struct CharacterSet: _DeclaredValue {
    let _tests: [(Unicode.Scalar) -> Bool]

    init(_tests tests: [(Unicode.Scalar) -> Bool]) { _tests = tests }
    init(_test test: @escaping (Unicode.Scalar) -> Bool) { _tests = [test] }

    init(charactersIn text: String) {
        self.init(_test: { text.unicodeScalars.contains($0) })
    }

    static var newlines: CharacterSet { CharacterSet(_test: { _isNewline($0.value) }) }

    /// Foundation counts the zero-width space, which Unicode does not.
    static var whitespaces: CharacterSet {
        CharacterSet(_test: {
            $0.properties.isWhitespace && !_isNewline($0.value) || $0.value == 0x200B
        })
    }

    static var whitespacesAndNewlines: CharacterSet { whitespaces.union(newlines) }
    static var punctuationCharacters: CharacterSet {
        CharacterSet(_test: { $0.properties._isPunctuation })
    }
    static var decimalDigits: CharacterSet { _asciiOnly { $0.properties._isNumeric } }
    static var letters: CharacterSet { _asciiOnly { $0.properties.isAlphabetic } }
    static var uppercaseLetters: CharacterSet { _asciiOnly { $0.properties.isUppercase } }
    static var lowercaseLetters: CharacterSet { _asciiOnly { $0.properties.isLowercase } }
    static var alphanumerics: CharacterSet { letters.union(decimalDigits) }

    /// Beyond ASCII these sets follow general categories, which the host does not supply.
    static func _asciiOnly(_ test: @escaping (Unicode.Scalar) -> Bool) -> CharacterSet {
        CharacterSet(_test: { (scalar: Unicode.Scalar) -> Bool in
            guard scalar.isASCII else { _unsupported("this CharacterSet for text outside ASCII") }
            return test(scalar)
        })
    }

    var inverted: CharacterSet { CharacterSet(_test: { !self.contains($0) }) }

    func union(_ other: CharacterSet) -> CharacterSet {
        CharacterSet(_tests: _tests + other._tests)
    }
    func contains(_ member: Unicode.Scalar) -> Bool { _tests.contains(where: { $0(member) }) }
}

extension String {
    struct Encoding: Hashable, Sendable {
        let rawValue: UInt

        init(_code code: UInt) { rawValue = code }

        static var utf8: Encoding { Encoding(_code: 4) }
    }

    init?(data: Data, encoding: Encoding) {
        let text: String = _repairedText(data._bytes)
        guard text.utf8.elementsEqual(data._bytes) else { return nil }
        self = text
    }

    init?<S: Sequence>(bytes: S, encoding: Encoding) where S.Element == UInt8 {
        self.init(data: Data(bytes), encoding: encoding)
    }
}

extension StringProtocol {
    func appending<T: StringProtocol>(_ other: T) -> String { _string + other._string }

    func data(using encoding: String.Encoding) -> Data? { Data(_string.utf8) }

    func range<T: StringProtocol>(of other: T) -> Range<String.Index>? {
        if other.isEmpty { return nil }
        return firstRange(of: other)
    }

    /// Unlike the standard library's, it does not find the empty string.
    @_disfavoredOverload
    func contains<T: StringProtocol>(_ other: T) -> Bool { range(of: other) != nil }

    func components<T: StringProtocol>(separatedBy separator: T) -> [String] {
        if separator.isEmpty { return [_string] }
        let pieces: [Substring] = _string._split(
            at: Array<Character>(separator), maxSplits: Int.max, omittingEmpty: false)
        return pieces.map { $0._string }
    }

    func components(separatedBy separators: CharacterSet) -> [String] {
        var pieces: [String] = [""]
        for scalar in _string.unicodeScalars {
            if separators.contains(scalar) {
                pieces.append("")
            } else {
                pieces[pieces.count - 1]._append(scalar: scalar.value)
            }
        }
        return pieces
    }

    /// Foundation finds either half of a carriage return and line feed, though they are one character.
    func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
        of target: Target, with replacement: Replacement
    ) -> String {
        let text: String = _string
        if target.isEmpty { return text }
        if !text.utf8.allSatisfy({ $0 < 128 }) { return text.replacing(target, with: replacement) }
        let bytes: [UInt8] = Array<UInt8>(text.utf8)
        return _repairedText(bytes.replacing(target._string.utf8, with: replacement._string.utf8))
    }

    func trimmingCharacters(in set: CharacterSet) -> String {
        let scalars: String.UnicodeScalarView = _string.unicodeScalars
        guard let first = scalars.firstIndex(where: { !set.contains($0) }),
            let last = scalars.lastIndex(where: { !set.contains($0) })
        else { return "" }
        return _string._part(first._offset, scalars.index(after: last)._offset)
    }

    /// Lengths are in UTF-16 code units.
    func padding<T: StringProtocol>(
        toLength newLength: Int, withPad pad: T, startingAt padIndex: Int
    )
        -> String
    {
        guard _string._storage.isPlain && pad._string._storage.isPlain else {
            _unsupported("padding text outside ASCII")
        }
        var text = String(_string.prefix(newLength))
        var offset: Int = padIndex
        while text._length < newLength {
            if padIndex < 0 || padIndex >= pad.count { _outOfBounds() }
            text._append(byte: pad._string._byte(offset % pad.count))
            offset += 1
        }
        return text
    }

    var capitalized: String {
        var text = String()
        var startsWord: Bool = true
        for character in self {
            guard character.isLetter || character == " " else {
                _unsupported("capitalizing text that holds more than letters and spaces")
            }
            text += startsWord ? character.uppercased() : character.lowercased()
            startsWord = character == " "
        }
        return text
    }
}
