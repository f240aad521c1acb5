// Sets of Unicode scalars, each a list of tests of which a member passes at least one.

struct CharacterSet: _DeclaredValue, ExpressibleByArrayLiteral {
    typealias ArrayLiteralElement = Unicode.Scalar

    let _tests: [(Unicode.Scalar) -> Bool]

    init(_tests tests: [(Unicode.Scalar) -> Bool]) { _tests = tests }
    init(_test test: @escaping (Unicode.Scalar) -> Bool) { _tests = [test] }
    init() { _tests = [] }
    init(arrayLiteral scalars: Unicode.Scalar...) { self.init(_test: { scalars.contains($0) }) }
    init(charactersIn text: String) { self.init(_test: { text.unicodeScalars.contains($0) }) }
    init(charactersIn range: ClosedRange<Unicode.Scalar>) { self.init(_test: { range ~= $0 }) }

    static func _categories(_ names: String...) -> CharacterSet {
        CharacterSet(_test: { scalar in names.contains(where: { scalar.properties._has($0) }) })
    }

    /// The letters and digits of ASCII, and some more.
    static func _ascii(and others: String) -> CharacterSet {
        CharacterSet(_test: { $0.isASCII && _digitValue(UInt8($0.value)) < 36 })
            .union(CharacterSet(charactersIn: others))
    }

    static var newlines: CharacterSet { CharacterSet(_test: { _isNewline($0.value) }) }

    /// Foundation counts the zero-width space, which Unicode does not.
    static var whitespaces: CharacterSet {
        CharacterSet(_test: {
            $0.properties.isWhitespace && !_isNewline($0.value) || $0.value == 0x200B
        })
    }

    static var whitespacesAndNewlines: CharacterSet { whitespaces.union(newlines) }
    static var punctuationCharacters: CharacterSet { _categories("P") }
    static var symbols: CharacterSet { _categories("S") }
    static var controlCharacters: CharacterSet { _categories("Cc", "Cf") }
    static var decimalDigits: CharacterSet { _categories("Nd") }
    static var letters: CharacterSet { _categories("L", "M") }
    static var uppercaseLetters: CharacterSet { _categories("Lu", "Lt") }
    static var lowercaseLetters: CharacterSet { _categories("Ll") }
    static var nonBaseCharacters: CharacterSet { _categories("M") }
    static var alphanumerics: CharacterSet { _categories("L", "M", "N") }
    static var urlUserAllowed: CharacterSet { _ascii(and: "-._~!$&'()*+,;=") }
    static var urlPasswordAllowed: CharacterSet { urlUserAllowed }
    static var urlHostAllowed: CharacterSet { urlUserAllowed }
    static var urlPathAllowed: CharacterSet { _ascii(and: "-._~!$&'()*+,=:@/") }
    static var urlQueryAllowed: CharacterSet { _ascii(and: "-._~!$&'()*+,;=:@/?") }
    static var urlFragmentAllowed: CharacterSet { urlQueryAllowed }

    var inverted: CharacterSet { CharacterSet(_test: { !self.contains($0) }) }

    func contains(_ member: Unicode.Scalar) -> Bool { _tests.contains(where: { $0(member) }) }
    func union(_ other: CharacterSet) -> CharacterSet { CharacterSet(_tests: _tests + other._tests) }
    func subtracting(_ other: CharacterSet) -> CharacterSet { intersection(other.inverted) }

    func intersection(_ other: CharacterSet) -> CharacterSet {
        CharacterSet(_test: { self.contains($0) && other.contains($0) })
    }

    mutating func invert() { self = inverted }
    mutating func formUnion(_ other: CharacterSet) { self = union(other) }
    mutating func subtract(_ other: CharacterSet) { self = subtracting(other) }
    mutating func insert(charactersIn text: String) { formUnion(CharacterSet(charactersIn: text)) }
    mutating func remove(charactersIn text: String) { subtract(CharacterSet(charactersIn: text)) }
}
