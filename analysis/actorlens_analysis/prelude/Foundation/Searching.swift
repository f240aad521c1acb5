// Comparing and searching strings with options.

extension String {
    typealias CompareOptions = _CompareOptions
}

struct _CompareOptions: OptionSet, Sendable {
    typealias RawValue = UInt

    let rawValue: UInt

    init(rawValue: UInt) { self.rawValue = rawValue }

    static var caseInsensitive: _CompareOptions { _CompareOptions(rawValue: 1) }
    static var backwards: _CompareOptions { _CompareOptions(rawValue: 4) }
    static var anchored: _CompareOptions { _CompareOptions(rawValue: 8) }
    static var numeric: _CompareOptions { _CompareOptions(rawValue: 64) }
    static var diacriticInsensitive: _CompareOptions { _CompareOptions(rawValue: 128) }
    static var regularExpression: _CompareOptions { _CompareOptions(rawValue: 1024) }
}

extension StringProtocol {
    func folding(options: String.CompareOptions = [], locale: Locale?) -> String {
        var text: String = _string
        if options.contains(.diacriticInsensitive) {
            let kept = text._transformed(3).unicodeScalars.filter { !(0x300...0x36F ~= $0.value) }
            text = String(kept)._normalized
        }
        return options.contains(.caseInsensitive) ? text.uppercased().lowercased() : text
    }

    func _pattern(_ options: String.CompareOptions) -> String {
        (options.contains(.caseInsensitive) ? "(?i-f)" : "") + _string
    }

    /// Where the match that begins at `start` ends.
    func _end(of wanted: String, from start: String.Index, _ options: String.CompareOptions)
        -> String.Index?
    {
        var folded = String()
        var end: String.Index = start
        while end < endIndex && wanted.hasPrefix(folded) {
            folded += self[end]._text.folding(options: options, locale: nil)
            end = index(after: end)
            if folded == wanted { return end }
        }
        return nil
    }

    func range<T: StringProtocol>(
        of other: T, options: String.CompareOptions = [], range: Range<String.Index>? = nil,
        locale: Locale? = nil
    ) -> Range<String.Index>? {
        let bounds: Range<String.Index> = range ?? startIndex..<endIndex
        let part: SubSequence = self[bounds]
        let isAnchored: Bool = options.contains(.anchored)
        if options.contains(.regularExpression) {
            guard let found = _matches(of: other._pattern(options), in: part._string).first?[0],
                !isAnchored || found.lowerBound == 0
            else { return nil }
            return part._indices(found.lowerBound, found.upperBound)
        }
        let wanted: String = other.folding(options: options, locale: nil)
        let isBackwards: Bool = options.contains(.backwards)
        var starts = Array<String.Index>(part.indices)
        if isBackwards { starts.reverse() }
        for start in starts {
            guard let end = part._end(of: wanted, from: start, options) else { continue }
            if !isAnchored || (isBackwards ? end == part.endIndex : start == part.startIndex) {
                return start..<end
            }
        }
        return nil
    }

    func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
        of target: Target, with replacement: Replacement, options: String.CompareOptions,
        range: Range<String.Index>? = nil
    ) -> String {
        if let range {
            let part: String = self[range]._string
            let changed = part.replacingOccurrences(of: target, with: replacement, options: options)
            return replacingCharacters(in: range, with: changed)
        }
        if !options.isDisjoint(with: [.anchored, .backwards]) {
            _unsupported("an anchored or backward replacement")
        }
        var rest = Substring(_string)
        if options.contains(.regularExpression) {
            return _string._replacing(
                pattern: target._pattern(options), template: replacement._string)
        }
        var result = String()
        while let found = rest.range(of: target, options: options) {
            result += rest[..<found.lowerBound]._string + replacement._string
            rest = rest[found.upperBound...]
        }
        return result + rest._string
    }

    func compare<T: StringProtocol>(_ other: T, options: String.CompareOptions = [])
        -> ComparisonResult
    {
        var mine: String = folding(options: options, locale: nil)._transformed(3)
        var theirs: String = other.folding(options: options, locale: nil)._transformed(3)
        if options.contains(.numeric) {
            let width: Int = Swift.max(mine._length, theirs._length)
            (mine, theirs) = (
                mine._withNumbers(paddedTo: width), theirs._withNumbers(paddedTo: width)
            )
        }
        return ComparisonResult(_comparing: mine._comparedBytewise(to: theirs), 0)
    }

    func caseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
        compare(other, options: .caseInsensitive)
    }

    func localizedCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
        _collated(other, [])
    }

    func localizedCaseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
        _collated(other, .caseInsensitive)
    }

    func localizedStandardCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
        _collated(other, .numeric)
    }

    /// Unicode's default order: by letters, then with accents last, then with capitals last.
    func _collated<T: StringProtocol>(_ other: T, _ options: String.CompareOptions)
        -> ComparisonResult
    {
        let width: Int = options.contains(.numeric) ? Swift.max(count, other.count) : 0
        let mine: [[Int]] = _withNumbers(paddedTo: width)._weights
        let theirs: [[Int]] = other._withNumbers(paddedTo: width)._weights
        for level in 0..<(options.contains(.caseInsensitive) ? 2 : 3)
        where mine[level] != theirs[level] {
            return mine[level].lexicographicallyPrecedes(theirs[level])
                ? .orderedAscending : .orderedDescending
        }
        return .orderedSame
    }

    var _weights: [[Int]] {
        let bases = Array<Unicode.Scalar>(
            "\t\n _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"
                .unicodeScalars)
        let accents: [UInt32] = [0x301, 0x300, 0x306, 0x302, 0x30C, 0x30A, 0x308, 0x303, 0x327]
        var levels: [[Int]] = [[], [], []]
        for scalar in _string._transformed(3).unicodeScalars {
            if let accent = accents.firstIndex(of: scalar.value) {
                levels[1].append(accent + 1)
                continue
            }
            guard
                let base = bases.firstIndex(
                    of: scalar.description.lowercased().unicodeScalars.first!)
            else { _unsupported("sorting " + scalar.debugDescription + " by a locale") }
            levels[0].append(base)
            levels[1].append(0)
            levels[2].append(scalar.properties.isUppercase ? 1 : 0)
        }
        return levels
    }

    func localizedCaseInsensitiveContains<T: StringProtocol>(_ other: T) -> Bool {
        range(of: other, options: .caseInsensitive) != nil
    }

    func localizedStandardContains<T: StringProtocol>(_ other: T) -> Bool {
        range(of: other, options: [.caseInsensitive, .diacriticInsensitive]) != nil
    }

    func _withNumbers(paddedTo width: Int) -> String {
        var text = String()
        var rest = Substring(_string)
        while !rest.isEmpty {
            let digits: Substring = rest.prefix(while: { $0.isASCII && $0.isNumber })
            text += digits.isEmpty ? String(rest.first!) : _zeroPadded(String(digits), width)
            rest = rest.dropFirst(Swift.max(digits.count, 1))
        }
        return text
    }
}
