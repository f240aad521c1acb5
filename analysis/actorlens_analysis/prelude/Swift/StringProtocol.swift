// What strings and substrings share.

protocol StringProtocol: BidirectionalCollection, Comparable, Hashable,
    ExpressibleByStringInterpolation, LosslessStringConvertible, TextOutputStream
where
    Element == Character, Index == String.Index, SubSequence: StringProtocol,
    StringInterpolation == DefaultStringInterpolation
{
    associatedtype UTF8View: Collection where UTF8View.Element == UInt8
    associatedtype UTF16View: BidirectionalCollection where UTF16View.Element == UInt16
    associatedtype UnicodeScalarView: BidirectionalCollection
    where UnicodeScalarView.Element == Unicode.Scalar

    var utf8: UTF8View { get }
    var utf16: UTF16View { get }
    var unicodeScalars: UnicodeScalarView { get }
    var _string: String { get }
}

extension StringProtocol {
    func uppercased() -> String { _string._changingCase(from: 97, transform: 1) }
    func lowercased() -> String { _string._changingCase(from: 65, transform: 2) }

    func hasPrefix<Prefix: StringProtocol>(_ prefix: Prefix) -> Bool { starts(with: prefix) }

    func hasSuffix<Suffix: StringProtocol>(_ suffix: Suffix) -> Bool {
        var mine: String.Index = endIndex
        var theirs: String.Index = suffix.endIndex
        while theirs != suffix.startIndex {
            if mine == startIndex { return false }
            mine = index(before: mine)
            theirs = suffix.index(before: theirs)
            if self[mine] != suffix[theirs] { return false }
        }
        return true
    }

    @_disfavoredOverload
    func split(separator: String, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true)
        -> [SubSequence]
    {
        _split(
            at: Array<Character>(separator), maxSplits: maxSplits,
            omittingEmpty: omittingEmptySubsequences)
    }

    @_disfavoredOverload
    static func == <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._string._compared(to: rhs._string) == 0
    }

    @_disfavoredOverload
    static func != <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._string._compared(to: rhs._string) != 0
    }

    @_disfavoredOverload
    static func < <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._string._compared(to: rhs._string) < 0
    }

    @_disfavoredOverload
    static func <= <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._string._compared(to: rhs._string) <= 0
    }

    @_disfavoredOverload
    static func > <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._string._compared(to: rhs._string) > 0
    }

    @_disfavoredOverload
    static func >= <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._string._compared(to: rhs._string) >= 0
    }
}

extension String {
    /// `firstLetter` is the ASCII code of the `a` whose case is to change.
    func _changingCase(from firstLetter: UInt8, transform: Int) -> String {
        guard _storage.isPlain else { return _transformed(transform) }
        var result = String(_capacity: _length)
        for offset in 0..<_length {
            let byte: UInt8 = _byte(offset)
            result._append(byte: byte &- firstLetter < 26 ? byte ^ 32 : byte)
        }
        return result
    }
}

extension Sequence where Element: StringProtocol {
    func joined(separator: String = "") -> String {
        var text = String()
        var isFirst: Bool = true
        for piece in self {
            if !isFirst { text._append(separator) }
            text._append(piece._string)
            isFirst = false
        }
        return text
    }
}
