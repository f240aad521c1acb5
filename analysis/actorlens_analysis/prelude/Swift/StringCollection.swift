// A string as a collection of characters, and substrings.

extension String: StringProtocol, RangeReplaceableCollection {
    typealias Element = Character
    typealias Iterator = IndexingIterator<String>
    typealias SubSequence = Substring
    typealias Indices = DefaultIndices<String>

    struct Index: Comparable, Hashable, Sendable {
        /// In bytes. The UTF-16 view names a scalar's second code unit by its second byte.
        let _offset: Int

        init(_offset offset: Int) { _offset = offset }

        init(utf16Offset offset: Int, in text: String) {
            let end: Index = text.endIndex
            let found: Index? = text.utf16.index(text.startIndex, offsetBy: offset, limitedBy: end)
            _offset = found?._offset ?? end._offset + 1
        }

        func utf16Offset(in text: String) -> Int {
            text.utf16.distance(from: text.startIndex, to: self)
        }

        func samePosition(in text: String) -> Index? {
            _offset <= text._length && text._isBoundary(_offset) ? self : nil
        }

        static func == (lhs: Index, rhs: Index) -> Bool { Builtin.equal(lhs._offset, rhs._offset) }
        static func < (lhs: Index, rhs: Index) -> Bool { Builtin.less(lhs._offset, rhs._offset) }
    }

    init(_ character: Character) { self = character._text }
    init(_ substring: Substring) { self = substring._string }

    init<S: Sequence>(_ characters: S) where S.Element == Character {
        self.init()
        for character in characters { _append(character._text) }
    }

    init(repeating character: Character, count: Int) {
        self.init(repeating: character._text, count: count)
    }

    var _string: String { self }
    var startIndex: Index { Index(_offset: 0) }
    var endIndex: Index { Index(_offset: _length) }

    /// Between two ASCII bytes the answer is known without segmenting the text.
    func _isBoundary(_ offset: Int) -> Bool {
        if _storage.isPlain || offset == 0 || offset == _length { return true }
        let before: UInt8 = _byte(offset - 1)
        let after: UInt8 = _byte(offset)
        if before < 128 && after < 128 { return before != 13 || after != 10 }
        if _isContinuation(after) { return false }
        if _storage.boundaries == nil { _storage.boundaries = _findBoundaries() }
        return Builtin.load(Builtin.advance(_storage.boundaries!, offset))
    }

    func _findBoundaries() -> _Pointer<Bool> {
        let table: _Pointer<Bool> = Builtin.allocate(_length + 1)
        let ends: _Pointer<Int> = Builtin.allocate(_length)
        let count: Int = _Host.graphemeEnds(_storage.bytes, _length, ends, _length)
        for offset in 0..<_length { Builtin.initialize(Builtin.advance(table, offset), false) }
        for character in 0..<count {
            let end: Int = Builtin.load(Builtin.advance(ends, character))
            Builtin.initialize(Builtin.advance(table, end), true)
        }
        Builtin.deallocate(ends)
        return table
    }

    func _characterStart(_ offset: Int) -> Int {
        var start: Int = offset
        while !_isBoundary(start) { start -= 1 }
        return start
    }

    func index(after i: Index) -> Index {
        if i._offset >= _length { _outOfBounds() }
        var end: Int = i._offset + 1
        while !_isBoundary(end) { end += 1 }
        return Index(_offset: end)
    }

    func index(before i: Index) -> Index {
        if i._offset > _length || _characterStart(i._offset) == 0 { _outOfBounds() }
        return Index(_offset: _characterStart(_characterStart(i._offset) - 1))
    }

    subscript(position: Index) -> Character {
        let end: Int = index(after: position)._offset
        return Character(_text: _part(_characterStart(position._offset), end))
    }

    subscript(bounds: Range<Index>) -> Substring {
        if bounds.upperBound._offset > _length { _outOfBounds() }
        return Substring(_base: self, start: bounds.lowerBound, end: bounds.upperBound)
    }

    mutating func append(_ character: Character) { _append(character._text) }
    mutating func append(contentsOf other: String) { _append(other) }
    mutating func write(_ string: String) { _append(string) }

    mutating func append<S: Sequence>(contentsOf characters: S) where S.Element == Character {
        for character in characters { _append(character._text) }
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Index>, with newElements: C)
    where C.Element == Character {
        if subrange.upperBound._offset > _length { _outOfBounds() }
        var result: String = _part(0, subrange.lowerBound._offset)
        result.append(contentsOf: newElements)
        result._append(_part(subrange.upperBound._offset, _length))
        self = result
    }
}

struct Substring: StringProtocol, RangeReplaceableCollection, CustomDebugStringConvertible, Sendable
{
    typealias Element = Character
    typealias Index = String.Index
    typealias Iterator = IndexingIterator<Substring>
    typealias SubSequence = Substring
    typealias Indices = DefaultIndices<Substring>
    typealias StringLiteralType = String
    typealias StringInterpolation = DefaultStringInterpolation

    var startIndex: String.Index
    var endIndex: String.Index
    var base: String

    init(_base base: String, start: String.Index, end: String.Index) {
        startIndex = start
        endIndex = end
        self.base = base
    }

    init(_ text: String) { self.init(_base: text, start: text.startIndex, end: text.endIndex) }
    init() { self.init(String()) }
    init(stringLiteral value: String) { self.init(value) }

    var _string: String { base._part(startIndex._offset, endIndex._offset) }
    var description: String { _string }
    var debugDescription: String { _string.debugDescription }

    func index(after i: String.Index) -> String.Index {
        if i < startIndex || i >= endIndex { _outOfBounds() }
        let following: String.Index = base.index(after: i)
        return following < endIndex ? following : endIndex
    }

    func index(before i: String.Index) -> String.Index {
        if i <= startIndex || i > endIndex { _outOfBounds() }
        let preceding = String.Index(_offset: base._characterStart(i._offset - 1))
        return preceding < startIndex ? startIndex : preceding
    }

    subscript(position: String.Index) -> Character {
        Character(_text: base._part(position._offset, index(after: position)._offset))
    }

    subscript(bounds: Range<String.Index>) -> Substring {
        _checkBounds(bounds)
        return Substring(_base: base, start: bounds.lowerBound, end: bounds.upperBound)
    }

    mutating func replaceSubrange<C: Collection>(
        _ subrange: Range<String.Index>, with newElements: C
    )
    where C.Element == Character {
        _checkBounds(subrange)
        let tail: Int = base._length - endIndex._offset
        base.replaceSubrange(subrange, with: newElements)
        endIndex = String.Index(_offset: base._length - tail)
    }

    mutating func _removePrefix(upTo end: String.Index) { startIndex = end }
    mutating func write(_ string: String) { append(contentsOf: string) }

    static func == (lhs: Substring, rhs: Substring) -> Bool { lhs._string == rhs._string }
    static func < (lhs: Substring, rhs: Substring) -> Bool { lhs._string < rhs._string }
    func hash(into hasher: inout Hasher) { _string.hash(into: &hasher) }
}
