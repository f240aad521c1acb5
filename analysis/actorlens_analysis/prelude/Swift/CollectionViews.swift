// Collections that show another one in part or in reverse, and those of fixed contents.

struct Slice<Base: Collection>: Collection {
    typealias Element = Base.Element
    typealias Index = Base.Index
    typealias Iterator = IndexingIterator<Slice<Base>>
    typealias SubSequence = Slice<Base>
    typealias Indices = DefaultIndices<Slice<Base>>

    var _startIndex: Base.Index
    var _endIndex: Base.Index
    var _base: Base

    init(base: Base, bounds: Range<Base.Index>) {
        _startIndex = bounds.lowerBound
        _endIndex = bounds.upperBound
        _base = base
    }

    var base: Base { _base }
    var startIndex: Base.Index { _startIndex }
    var endIndex: Base.Index { _endIndex }

    subscript(position: Base.Index) -> Base.Element { _base[_checked(position)] }

    func _checked(_ position: Base.Index) -> Base.Index {
        guard _startIndex <= position && position < _endIndex else { _outOfBounds() }
        return position
    }

    subscript(bounds: Range<Base.Index>) -> Slice<Base> {
        _checkBounds(bounds)
        return Slice<Base>(base: _base, bounds: bounds)
    }

    func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
}

extension Slice: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

extension Slice: RandomAccessCollection where Base: RandomAccessCollection {}

extension Slice: MutableCollection where Base: MutableCollection {
    subscript(position: Base.Index) -> Base.Element {
        get { _base[_checked(position)] }
        set {
            let checked: Base.Index = _checked(position)
            _base[checked] = newValue
        }
    }
}

extension Slice: RangeReplaceableCollection where Base: RangeReplaceableCollection {
    init() {
        let base = Base()
        self.init(base: base, bounds: base.startIndex..<base.endIndex)
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Base.Index>, with newElements: C)
    where C.Element == Base.Element {
        _checkBounds(subrange)
        let before: Int = _base.distance(from: _base.startIndex, to: _startIndex)
        let after: Int = _base.distance(from: _endIndex, to: _base.endIndex)
        _base.replaceSubrange(subrange, with: newElements)
        _startIndex = _base._index(skipping: before)
        _endIndex = _base._index(sparing: after)
    }

    mutating func _removePrefix(upTo end: Base.Index) { _startIndex = end }
}

struct DefaultIndices<Elements: Collection>: Collection {
    typealias Element = Elements.Index
    typealias Index = Elements.Index
    typealias Iterator = IndexingIterator<DefaultIndices<Elements>>
    typealias SubSequence = DefaultIndices<Elements>
    typealias Indices = DefaultIndices<Elements>

    let _elements: Elements
    let startIndex: Elements.Index
    let endIndex: Elements.Index

    var indices: DefaultIndices<Elements> { self }

    subscript(position: Elements.Index) -> Elements.Index { position }

    subscript(bounds: Range<Elements.Index>) -> DefaultIndices<Elements> {
        DefaultIndices<Elements>(
            _elements: _elements, startIndex: bounds.lowerBound, endIndex: bounds.upperBound)
    }

    func index(after i: Elements.Index) -> Elements.Index { _elements.index(after: i) }
}

extension DefaultIndices: BidirectionalCollection where Elements: BidirectionalCollection {
    func index(before i: Elements.Index) -> Elements.Index { _elements.index(before: i) }
}

extension DefaultIndices: RandomAccessCollection where Elements: RandomAccessCollection {}

/// It names the element just before `base`.
struct _ReversedIndex<Position: Comparable>: Comparable {
    let base: Position

    static func == (lhs: _ReversedIndex<Position>, rhs: _ReversedIndex<Position>) -> Bool {
        lhs.base == rhs.base
    }

    static func < (lhs: _ReversedIndex<Position>, rhs: _ReversedIndex<Position>) -> Bool {
        rhs.base < lhs.base
    }
}

struct ReversedCollection<Base: BidirectionalCollection>: BidirectionalCollection {
    typealias Element = Base.Element
    typealias Index = _ReversedIndex<Base.Index>
    typealias Iterator = IndexingIterator<ReversedCollection<Base>>
    typealias SubSequence = Slice<ReversedCollection<Base>>
    typealias Indices = DefaultIndices<ReversedCollection<Base>>

    let _base: Base

    var startIndex: Index { Index(base: _base.endIndex) }
    var endIndex: Index { Index(base: _base.startIndex) }
    var count: Int { _base.count }

    subscript(position: Index) -> Base.Element { _base[_base.index(before: position.base)] }

    func index(after i: Index) -> Index { Index(base: _base.index(before: i.base)) }
    func index(before i: Index) -> Index { Index(base: _base.index(after: i.base)) }
    func reversed() -> Base { _base }
}

extension ReversedCollection: RandomAccessCollection where Base: RandomAccessCollection {}

struct Repeated<Element>: _IntegerIndexed, RandomAccessCollection {
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<Repeated<Element>>
    typealias SubSequence = Slice<Repeated<Element>>

    let count: Int
    let repeatedValue: Element

    init(_count count: Int, value: Element) {
        self.count = count
        repeatedValue = value
    }

    var startIndex: Int { 0 }
    var endIndex: Int { count }

    subscript(position: Int) -> Element {
        if position < 0 || position >= count { _outOfBounds() }
        return repeatedValue
    }
}

func repeatElement<T>(_ element: T, count: Int) -> Repeated<T> {
    if count < 0 { _negativeCount() }
    return Repeated<T>(_count: count, value: element)
}

struct EmptyCollection<Element>: _IntegerIndexed, RandomAccessCollection {
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<EmptyCollection<Element>>
    typealias SubSequence = Slice<EmptyCollection<Element>>

    let _unused: () = ()

    init() {}

    var startIndex: Int { 0 }
    var endIndex: Int { 0 }

    subscript(position: Int) -> Element { _outOfBounds() }
}

struct CollectionOfOne<Element>: _IntegerIndexed, RandomAccessCollection {
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<CollectionOfOne<Element>>
    typealias SubSequence = Slice<CollectionOfOne<Element>>

    let _element: Element

    init(_ element: Element) { _element = element }

    var startIndex: Int { 0 }
    var endIndex: Int { 1 }

    subscript(position: Int) -> Element {
        if position != 0 { _outOfBounds() }
        return _element
    }
}

struct KeyValuePairs<Key, Value>: _IntegerIndexed, RandomAccessCollection,
    ExpressibleByDictionaryLiteral, CustomStringConvertible, CustomDebugStringConvertible
{
    typealias Element = (key: Key, value: Value)
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<KeyValuePairs<Key, Value>>
    typealias SubSequence = Slice<KeyValuePairs<Key, Value>>

    let _pairs: [(Key, Value)]

    init(dictionaryLiteral elements: (Key, Value)...) { _pairs = elements }

    var startIndex: Int { 0 }
    var endIndex: Int { _pairs.count }
    var description: String { _listPairs(self) }
    var debugDescription: String { description }

    subscript(position: Int) -> (key: Key, value: Value) {
        (key: _pairs[position].0, value: _pairs[position].1)
    }
}
