// A part of an array that keeps the array's indices, and the array that differs only in name.

struct ArraySlice<Element>: _IntegerIndexed, RandomAccessCollection, MutableCollection,
    RangeReplaceableCollection, ExpressibleByArrayLiteral
{
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<ArraySlice<Element>>
    typealias SubSequence = ArraySlice<Element>
    typealias ArrayLiteralElement = Element

    var _base: [Element]
    var _shift: Int
    var startIndex: Int
    var endIndex: Int

    /// The element at index `i` is `base[i - shift]`.
    init(_base base: [Element], _shift shift: Int, startIndex: Int, endIndex: Int) {
        _base = base
        _shift = shift
        self.startIndex = startIndex
        self.endIndex = endIndex
    }

    init() { self.init(_base: [], _shift: 0, startIndex: 0, endIndex: 0) }

    @_disfavoredOverload
    init(arrayLiteral elements: Element...) {
        self.init(_base: elements, _shift: 0, startIndex: 0, endIndex: elements.count)
    }

    var count: Int { endIndex - startIndex }

    func _offset(of index: Int) -> Int {
        if index < startIndex || index >= endIndex { _outOfBounds() }
        return index - _shift
    }

    subscript(index: Int) -> Element {
        get { _base[_offset(of: index)] }
        set {
            let offset: Int = _offset(of: index)
            _base[offset] = newValue
        }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get {
            _checkBounds(bounds)
            return ArraySlice<Element>(
                _base: _base, _shift: _shift, startIndex: bounds.lowerBound,
                endIndex: bounds.upperBound)
        }
        set { replaceSubrange(bounds, with: newValue) }
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
    where C.Element == Element {
        _checkBounds(subrange)
        if count != _base.count {
            _base = Array<Element>(self)
            _shift = startIndex
        }
        let replacement = Array<Element>(newElements)
        _base._replace(
            subrange.lowerBound - _shift, subrange.upperBound - _shift, with: replacement)
        endIndex = startIndex + _base.count
    }

    mutating func _removePrefix(upTo end: Int) { startIndex = end }
}

extension ArraySlice: Sendable where Element: Sendable {}

extension ArraySlice: Equatable where Element: Equatable {
    static func == (lhs: ArraySlice<Element>, rhs: ArraySlice<Element>) -> Bool {
        lhs.elementsEqual(rhs)
    }
}

extension ArraySlice: Hashable where Element: Hashable {
    func hash(into hasher: inout Hasher) { hasher.combine(Array<Element>(self)) }
}

extension ArraySlice: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _listed }
    var debugDescription: String { "ArraySlice(" + _listed + ")" }
}

struct ContiguousArray<Element>: _IntegerIndexed, RandomAccessCollection, MutableCollection,
    RangeReplaceableCollection, ExpressibleByArrayLiteral
{
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<ContiguousArray<Element>>
    typealias SubSequence = ArraySlice<Element>
    typealias ArrayLiteralElement = Element

    var _elements: [Element]

    init() { _elements = [] }
    @_disfavoredOverload
    init(arrayLiteral elements: Element...) { _elements = elements }

    var startIndex: Int { 0 }
    var endIndex: Int { _elements.count }

    subscript(index: Int) -> Element {
        get { _elements[index] }
        set { _elements[index] = newValue }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get { _elements[bounds] }
        set { _elements[bounds] = newValue }
    }

    mutating func append(_ newElement: Element) { _elements.append(newElement) }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
    where C.Element == Element {
        _elements.replaceSubrange(subrange, with: newElements)
    }
}

extension ContiguousArray: Sendable where Element: Sendable {}
extension ContiguousArray: Equatable where Element: Equatable {}
extension ContiguousArray: Hashable where Element: Hashable {}

extension ContiguousArray: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _listed }
    var debugDescription: String { "ContiguousArray(" + _listed + ")" }
}

extension ContiguousArray: Encodable where Element: Encodable {
    func encode(to encoder: any Encoder) throws { try _elements.encode(to: encoder) }
}

extension ContiguousArray: Decodable where Element: Decodable {
    init(from decoder: any Decoder) throws { _elements = try Array<Element>(from: decoder) }
}
