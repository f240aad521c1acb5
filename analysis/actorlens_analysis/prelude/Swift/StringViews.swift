// A string as UTF-8 bytes, UTF-16 code units or Unicode scalars.

extension String {
    var utf8: UTF8View { UTF8View(_text: self) }
    var utf16: UTF16View { UTF16View(_text: self) }

    var unicodeScalars: UnicodeScalarView {
        get { UnicodeScalarView(_text: self) }
        set { self = newValue._text }
    }

    init(_ scalars: UnicodeScalarView) { self = scalars._text }
    init(_ bytes: UTF8View) { self = bytes._text }
    init(_ units: UTF16View) { self = units._text }
    init(_ scalars: Slice<UnicodeScalarView>) { self.init(UnicodeScalarView(scalars)) }
    init?(_ bytes: Slice<UTF8View>) { self.init(validating: bytes, as: UTF8.self) }

    func _scalarStart(before offset: Int) -> Int {
        if offset <= 0 || offset > _length { _outOfBounds() }
        var start: Int = offset - 1
        while _isContinuation(_byte(start)) { start -= 1 }
        return start
    }

    func _checkedByte(_ position: Index) -> UInt8 {
        if position._offset < 0 || position._offset >= _length { _outOfBounds() }
        return _byte(position._offset)
    }

    struct UTF8View: BidirectionalCollection, CustomStringConvertible, CustomDebugStringConvertible,
        Sendable
    {
        typealias Element = UInt8
        typealias Index = String.Index
        typealias Iterator = IndexingIterator<UTF8View>
        typealias SubSequence = Slice<UTF8View>
        typealias Indices = DefaultIndices<UTF8View>

        let _text: String

        var startIndex: String.Index { _text.startIndex }
        var endIndex: String.Index { _text.endIndex }
        var count: Int { _text._length }
        var description: String { _text }
        var debugDescription: String { "UTF8View(" + _text.debugDescription + ")" }

        subscript(position: String.Index) -> UInt8 { _text._checkedByte(position) }

        func index(after i: String.Index) -> String.Index { String.Index(_offset: i._offset + 1) }
        func index(before i: String.Index) -> String.Index { String.Index(_offset: i._offset - 1) }
    }

    struct UTF16View: BidirectionalCollection, CustomStringConvertible,
        CustomDebugStringConvertible,
        Sendable
    {
        typealias Element = UInt16
        typealias Index = String.Index
        typealias Iterator = IndexingIterator<UTF16View>
        typealias SubSequence = Slice<UTF16View>
        typealias Indices = DefaultIndices<UTF16View>

        let _text: String

        var startIndex: String.Index { _text.startIndex }
        var endIndex: String.Index { _text.endIndex }
        var description: String { _text }
        var debugDescription: String { "StringUTF16(" + _text.debugDescription + ")" }

        subscript(position: String.Index) -> UInt16 {
            if _isContinuation(_text._checkedByte(position)) {
                let scalar: UInt32 = _text._scalar(at: _text._scalarStart(before: position._offset))
                return UInt16(0xDC00 + scalar % 0x400)
            }
            let scalar: UInt32 = _text._scalar(at: position._offset)
            return UInt16(scalar < 0x10000 ? scalar : 0xD800 + (scalar - 0x10000) / 0x400)
        }

        func index(after i: String.Index) -> String.Index {
            let byte: UInt8 = _text._checkedByte(i)
            let step: Int = _isContinuation(byte) ? 3 : (byte >= 0xF0 ? 1 : _scalarWidth(byte))
            return String.Index(_offset: i._offset + step)
        }

        func index(before i: String.Index) -> String.Index {
            let start: Int = _text._scalarStart(before: i._offset)
            return String.Index(_offset: i._offset - start == 4 ? start + 1 : start)
        }
    }

    struct UnicodeScalarView: BidirectionalCollection, RangeReplaceableCollection,
        CustomStringConvertible, CustomDebugStringConvertible, Sendable
    {
        typealias Element = Unicode.Scalar
        typealias Index = String.Index
        typealias Iterator = IndexingIterator<UnicodeScalarView>
        typealias SubSequence = Slice<UnicodeScalarView>
        typealias Indices = DefaultIndices<UnicodeScalarView>

        var _text: String

        init(_text text: String) { _text = text }
        init() { _text = String() }

        var startIndex: String.Index { _text.startIndex }
        var endIndex: String.Index { _text.endIndex }
        var description: String { _text }
        var debugDescription: String { "StringUnicodeScalarView(" + _text.debugDescription + ")" }

        subscript(position: String.Index) -> Unicode.Scalar {
            Unicode.Scalar(
                _value: _text._scalar(at: _text._scalarStart(before: position._offset + 1)))
        }

        func index(after i: String.Index) -> String.Index {
            let start: Int = _text._scalarStart(before: i._offset + 1)
            return String.Index(_offset: start + _scalarWidth(_text._byte(start)))
        }

        func index(before i: String.Index) -> String.Index {
            String.Index(_offset: _text._scalarStart(before: i._offset))
        }

        mutating func append(_ scalar: Unicode.Scalar) { _text._append(scalar: scalar.value) }

        mutating func replaceSubrange<C: Collection>(
            _ subrange: Range<String.Index>, with newElements: C
        ) where C.Element == Unicode.Scalar {
            _text.replaceSubrange(subrange, with: String(UnicodeScalarView(newElements)))
        }
    }
}

// A part of a string's view keeps the string's indices.
extension Substring {
    var utf8: Slice<String.UTF8View> { base.utf8._slice(startIndex, endIndex) }
    var utf16: Slice<String.UTF16View> { base.utf16._slice(startIndex, endIndex) }

    var unicodeScalars: Slice<String.UnicodeScalarView> {
        base.unicodeScalars._slice(startIndex, endIndex)
    }
}
