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

    func _comparable(_ options: String.CompareOptions) -> String {
        let text: String = folding(options: options, locale: nil)
        return text._storage.isPlain ? text : text._transformed(3)
    }

    func _pattern(_ options: String.CompareOptions) -> String {
        (options.contains(.caseInsensitive) ? "(?i-f)" : "") + _string
    }

    /// Where a match may begin or end: between characters, and before any line feed.
    var _breaks: [Int] {
        let text: String = _string
        return (0...text._length).filter { text._isBoundary($0) || text._byte($0) == 10 }
    }

    /// The byte offsets of each match, overlapping ones included.
    func _occurrences(of other: String, _ options: String.CompareOptions) -> [Range<Int>] {
        let text: String = _string
        let breaks: [Int] = _breaks
        let wanted: String = other._comparable(options)
        let pieces: [String] = zip(breaks, breaks.dropFirst()).map {
            text._part($0, $1)._comparable(options)
        }
        var found: [Range<Int>] = []
        for start in pieces.indices where !wanted.isEmpty {
            var joined = String()
            var end: Int = start
            while end < pieces.count && joined._length < wanted._length {
                joined += pieces[end]
                end += 1
            }
            if joined._comparedBytewise(to: wanted) == 0 {
                found.append(breaks[start]..<breaks[end])
            }
        }
        return found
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
        let isBackwards: Bool = options.contains(.backwards)
        let all: [Range<Int>] = part._occurrences(of: other._string, options)
        guard let found = isBackwards ? all.last : all.first else { return nil }
        let gap: Int = isBackwards ? part._string._length - found.upperBound : found.lowerBound
        return isAnchored && gap > 0 ? nil : part._indices(found.lowerBound, found.upperBound)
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
        if options.contains(.regularExpression) {
            return _string._replacing(
                pattern: target._pattern(options), template: replacement._string)
        }
        return _replacing(_occurrences(of: target._string, options), with: replacement._string)
    }

    func _replacing(_ matches: [Range<Int>], with replacement: String) -> String {
        let text: String = _string
        var result = String()
        var copied: Int = 0
        for found in matches where found.lowerBound >= copied {
            result += text._part(copied, found.lowerBound) + replacement
            copied = found.upperBound
        }
        return result + text._part(copied, text._length)
    }

    func compare<T: StringProtocol>(_ other: T, options: String.CompareOptions = [])
        -> ComparisonResult
    {
        var mine: String = _comparable(options)
        var theirs: String = other._comparable(options)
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
