// Reading a string piece by piece. A scan that fails leaves the position as it was.

class Scanner {
    let string: String
    var currentIndex: String.Index
    var charactersToBeSkipped: CharacterSet? = CharacterSet.whitespacesAndNewlines

    init(string: String) {
        self.string = string
        currentIndex = string.startIndex
    }

    var _rest: Substring {
        let rest: Substring = string[currentIndex...]
        guard let skipped = charactersToBeSkipped else { return rest }
        return rest.drop(while: { $0._text._consists(of: skipped) })
    }

    var isAtEnd: Bool { _rest.isEmpty }

    func _take(_ piece: Substring) -> String? {
        if piece.isEmpty { return nil }
        currentIndex = piece.endIndex
        return String(piece)
    }

    func _take(_ text: String, _ options: String.CompareOptions) -> String? {
        _rest.range(of: text, options: options.union(.anchored)).flatMap { _take(string[$0]) }
    }

    func scanCharacter() -> Character? { _take(_rest.prefix(1))?.first }
    func scanString(_ searchString: String) -> String? { _take(searchString, .caseInsensitive) }

    func scanInt() -> Int? {
        guard let digits = _take("[-+]?[0-9]+", .regularExpression) else { return nil }
        return Int(digits) ?? (digits.hasPrefix("-") ? Int.min : Int.max)
    }

    func scanDouble() -> Double? {
        let pattern: String = "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?"
        return _take(pattern, .regularExpression).flatMap { Double($0) }
    }

    func scanCharacters(from set: CharacterSet) -> String? {
        _take(_rest.prefix(while: { $0._text._consists(of: set) }))
    }

    func scanUpToCharacters(from set: CharacterSet) -> String? {
        scanCharacters(from: set.inverted)
    }

    func scanUpToString(_ substring: String) -> String? {
        let found: Range<String.Index>? = _rest.range(of: substring, options: .caseInsensitive)
        return _take(_rest[..<(found?.lowerBound ?? string.endIndex)])
    }
}
