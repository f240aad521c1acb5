// Regular expressions, which the host matches.

/// Each match as the offsets at which its groups start and end, the whole first.
func _matches(of pattern: String, in text: String) -> [[Range<Int>?]] {
    var numbers: [Int] = []
    var needed: Int = 64
    while numbers.count < needed {
        numbers = Array<Int>(repeating: 0, count: needed)
        needed = _Host.patternMatches(
            pattern._storage.bytes, pattern._length, text._storage.bytes, text._length,
            numbers._buffer.elements, needed)
    }
    if needed == 0 { _unsupported("the regular expression " + pattern.debugDescription) }
    var matches: [[Range<Int>?]] = []
    for place in stride(from: 1, to: needed, by: 2) {
        if place / 2 % numbers[0] == 0 { matches.append([]) }
        let group: Range<Int>? = numbers[place] < 0 ? nil : numbers[place]..<numbers[place + 1]
        matches[matches.count - 1].append(group)
    }
    return matches
}

extension String {
    /// In the template, `$1` is a group and a backslash protects what follows it.
    func _replacing(pattern: String, template: String) -> String {
        var result = String()
        var copied: Int = 0
        for groups in _matches(of: pattern, in: self) {
            result += _part(copied, groups[0]!.lowerBound)
            copied = groups[0]!.upperBound
            if groups.count > 10 { _unsupported("a template for more than nine groups") }
            var rest = Substring(template)
            while let character = rest.popFirst() {
                if character == "$", let number = rest.first?.wholeNumberValue {
                    rest.removeFirst()
                    guard number < groups.count, let group = groups[number] else { continue }
                    result += _part(group.lowerBound, group.upperBound)
                } else if let kept = character == "\\" ? rest.popFirst() : character {
                    result.append(kept)
                }
            }
        }
        return result + _part(copied, _length)
    }
}


var NSNotFound: Int { Int.max }

/// In UTF-16 code units.
struct NSRange: _DeclaredValue {
    var location: Int
    var length: Int

    init(location: Int, length: Int) {
        self.location = location
        self.length = length
    }

    init<R: RangeExpression>(_ region: R, in target: String) where R.Bound == String.Index {
        let bounds: Range<String.Index> = region.relative(to: target)
        location = bounds.lowerBound.utf16Offset(in: target)
        length = bounds.upperBound.utf16Offset(in: target) - location
    }

    var lowerBound: Int { location }
    var upperBound: Int { location + length }
    var description: String { "{\(location), \(length)}" }

    func hash(into hasher: inout Hasher) { hasher.combine(location) }

    static func == (lhs: NSRange, rhs: NSRange) -> Bool {
        lhs.location == rhs.location && lhs.length == rhs.length
    }
}

extension Range where Bound == String.Index {
    init?(_ range: NSRange, in string: String) {
        guard range.location != NSNotFound && range.upperBound <= string.utf16.count else {
            return nil
        }
        let start = String.Index(utf16Offset: range.location, in: string)
        self = start..<String.Index(utf16Offset: range.upperBound, in: string)
    }
}

class NSTextCheckingResult {
    let _ranges: [NSRange]

    init(_ranges ranges: [NSRange]) { _ranges = ranges }

    var range: NSRange { _ranges[0] }
    var numberOfRanges: Int { _ranges.count }

    func range(at idx: Int) -> NSRange { _ranges[idx] }
}

class NSRegularExpression: @unchecked Sendable {
    struct Options: OptionSet, Sendable {
        typealias RawValue = UInt

        let rawValue: UInt

        init(rawValue: UInt) { self.rawValue = rawValue }

        static var caseInsensitive: Options { Options(rawValue: 1) }
        static var dotMatchesLineSeparators: Options { Options(rawValue: 8) }
        static var anchorsMatchLines: Options { Options(rawValue: 16) }
    }

    struct MatchingOptions: OptionSet, Sendable {
        typealias RawValue = UInt

        let rawValue: UInt

        init(rawValue: UInt) { self.rawValue = rawValue }
    }

    let pattern: String
    let _flagged: String

    init(pattern: String, options: Options = []) throws {
        self.pattern = pattern
        _flagged =
            (options.contains(.dotMatchesLineSeparators) ? "(?s)" : "")
            + (options.contains(.anchorsMatchLines) ? "(?m)" : "")
            + pattern._pattern(options.contains(.caseInsensitive) ? .caseInsensitive : [])
        _ = _matches(of: _flagged, in: "")
    }

    func matches(in string: String, options: MatchingOptions = [], range: NSRange)
        -> [NSTextCheckingResult]
    {
        let part: Substring = string[Range<String.Index>(range, in: string)!]
        return _matches(of: _flagged, in: String(part)).map { groups in
            let ranges: [NSRange] = groups.map { (group: Range<Int>?) -> NSRange in
                guard let group else { return NSRange(location: NSNotFound, length: 0) }
                return NSRange(part._indices(group.lowerBound, group.upperBound), in: string)
            }
            return NSTextCheckingResult(_ranges: ranges)
        }
    }

    func firstMatch(in string: String, options: MatchingOptions = [], range: NSRange)
        -> NSTextCheckingResult?
    {
        matches(in: string, range: range).first
    }

    func numberOfMatches(in string: String, options: MatchingOptions = [], range: NSRange) -> Int {
        matches(in: string, range: range).count
    }

    func stringByReplacingMatches(
        in string: String, options: MatchingOptions = [], range: NSRange, withTemplate templ: String
    ) -> String {
        string.replacingOccurrences(
            of: _flagged, with: templ, options: .regularExpression,
            range: Range<String.Index>(range, in: string)!)
    }
}
