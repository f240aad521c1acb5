// Sets of Unicode scalars, each a list of tests of which a member passes at least one.

struct _ScalarTest {
    let passes: (Unicode.Scalar) -> Bool
    /// Every scalar that passes is among these, where they are few enough to go through.
    let candidates: [Unicode.Scalar]?
}

struct CharacterSet: _DeclaredValue, ExpressibleByArrayLiteral {
    typealias ArrayLiteralElement = Unicode.Scalar

    let _tests: [_ScalarTest]

    init(_tests tests: [_ScalarTest]) { _tests = tests }

    init(_among candidates: [Unicode.Scalar]? = nil, _test test: @escaping (Unicode.Scalar) -> Bool)
    {
        _tests = [_ScalarTest(passes: test, candidates: candidates)]
    }

    init() { _tests = [] }
    init(arrayLiteral scalars: Unicode.Scalar...) { self.init(scalars) }
    init(charactersIn text: String) { self.init(text.unicodeScalars) }
    init(charactersIn range: ClosedRange<Unicode.Scalar>) { self.init(_test: { range ~= $0 }) }

    init<S: Sequence>(_ sequence: S) where S.Element == Unicode.Scalar {
        let scalars = Array<Unicode.Scalar>(sequence)
        self.init(_among: scalars, _test: { scalars.contains($0) })
    }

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
    /// What a path may hold, which is more than the public set says.
    static var _path: CharacterSet { _ascii(and: "-._~!$&'()*+,;=:@/") }
    static var urlQueryAllowed: CharacterSet { _ascii(and: "-._~!$&'()*+,;=:@/?") }
    static var urlFragmentAllowed: CharacterSet { urlQueryAllowed }

    var inverted: CharacterSet { CharacterSet(_test: { !self.contains($0) }) }

    func contains(_ member: Unicode.Scalar) -> Bool { _tests.contains { $0.passes(member) } }
    func union(_ other: CharacterSet) -> CharacterSet {
        CharacterSet(_tests: _tests + other._tests)
    }
    func subtracting(_ other: CharacterSet) -> CharacterSet { intersection(other.inverted) }

    func intersection(_ other: CharacterSet) -> CharacterSet {
        CharacterSet(
            _among: _candidates ?? other._candidates,
            _test: { self.contains($0) && other.contains($0) })
    }

    var _candidates: [Unicode.Scalar]? {
        _tests.allSatisfy { $0.candidates != nil } ? _tests.flatMap { $0.candidates! } : nil
    }

    var isEmpty: Bool {
        guard let scalars = _candidates else { _unsupported("comparing two large character sets") }
        return !scalars.contains { contains($0) }
    }

    func isSubset(of other: CharacterSet) -> Bool { subtracting(other).isEmpty }
    func isSuperset(of other: CharacterSet) -> Bool { other.isSubset(of: self) }
    func isDisjoint(with other: CharacterSet) -> Bool { intersection(other).isEmpty }

    mutating func invert() { self = inverted }
    mutating func formUnion(_ other: CharacterSet) { self = union(other) }
    mutating func subtract(_ other: CharacterSet) { self = subtracting(other) }
    mutating func insert(charactersIn text: String) { formUnion(CharacterSet(charactersIn: text)) }
    mutating func remove(charactersIn text: String) { subtract(CharacterSet(charactersIn: text)) }
}
