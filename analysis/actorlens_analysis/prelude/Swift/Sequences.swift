// Sequences that are made from others, or from a function, as they are read.

struct EnumeratedSequence<Base: Sequence>: Sequence {
    typealias Element = (offset: Int, element: Base.Element)
    typealias Iterator = _EnumeratingIterator<Base.Iterator>

    let _base: Base

    func makeIterator() -> Iterator { Iterator(base: _base.makeIterator(), offset: -1) }
}

struct _EnumeratingIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = (offset: Int, element: Base.Element)

    var base: Base
    var offset: Int

    mutating func next() -> Element? {
        guard let element = base.next() else { return nil }
        offset += 1
        return (offset: offset, element: element)
    }
}

func zip<First: Sequence, Second: Sequence>(_ first: First, _ second: Second)
    -> Zip2Sequence<First, Second>
{
    Zip2Sequence<First, Second>(_sequence1: first, _sequence2: second)
}

struct Zip2Sequence<Sequence1: Sequence, Sequence2: Sequence>: Sequence {
    typealias Element = (Sequence1.Element, Sequence2.Element)
    typealias Iterator = _PairingIterator<Sequence1.Iterator, Sequence2.Iterator>

    let _sequence1: Sequence1
    let _sequence2: Sequence2

    func makeIterator() -> Iterator {
        Iterator(first: _sequence1.makeIterator(), second: _sequence2.makeIterator())
    }
}

struct _PairingIterator<First: IteratorProtocol, Second: IteratorProtocol>: IteratorProtocol {
    typealias Element = (First.Element, Second.Element)

    var first: First
    var second: Second

    mutating func next() -> Element? {
        guard let left = first.next(), let right = second.next() else { return nil }
        return (left, right)
    }
}

struct PrefixSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element
    typealias Iterator = _PrefixIterator<Base.Iterator>

    let _base: Base
    let _maxLength: Int

    func makeIterator() -> Iterator { Iterator(base: _base.makeIterator(), remaining: _maxLength) }
}

struct _PrefixIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = Base.Element

    var base: Base
    var remaining: Int

    mutating func next() -> Base.Element? {
        if remaining == 0 { return nil }
        remaining -= 1
        return base.next()
    }
}

struct DropFirstSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element
    typealias Iterator = Base.Iterator

    let _base: Base
    let _limit: Int

    func makeIterator() -> Base.Iterator {
        var iterator: Base.Iterator = _base.makeIterator()
        for _ in 0..<_limit {
            if iterator.next() == nil { break }
        }
        return iterator
    }
}

struct DropWhileSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element
    typealias Iterator = _ResumedIterator<Base.Iterator>

    let _first: Base.Element?
    let _rest: Base.Iterator

    func makeIterator() -> Iterator { Iterator(first: _first, rest: _rest) }
}

struct _ResumedIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = Base.Element

    var first: Base.Element?
    var rest: Base

    mutating func next() -> Base.Element? { first.take() ?? rest.next() }
}

struct FlattenSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
    typealias Element = Base.Element.Element
    typealias Iterator = _FlatteningIterator<Base.Iterator>

    let _base: Base

    func makeIterator() -> Iterator { Iterator(outer: _base.makeIterator(), inner: nil) }
}

/// At the end there is no inner index.
struct _FlattenedIndex<Outer: Comparable, Inner: Comparable>: Comparable {
    let outer: Outer
    let inner: Inner?

    static func < (lhs: Self, rhs: Self) -> Bool {
        guard lhs.outer == rhs.outer, let left = lhs.inner, let right = rhs.inner else {
            return lhs.outer < rhs.outer
        }
        return left < right
    }
}

extension FlattenSequence: Collection where Base: Collection, Base.Element: Collection {
    typealias Index = _FlattenedIndex<Base.Index, Base.Element.Index>
    typealias SubSequence = Slice<FlattenSequence<Base>>
    typealias Indices = DefaultIndices<FlattenSequence<Base>>

    var startIndex: Index { _start(from: _base.startIndex) }
    var endIndex: Index { Index(outer: _base.endIndex, inner: nil) }

    subscript(position: Index) -> Element { _base[position.outer][position.inner!] }

    func index(after i: Index) -> Index {
        let segment: Base.Element = _base[i.outer]
        let inner: Base.Element.Index = segment.index(after: i.inner!)
        if inner == segment.endIndex { return _start(from: _base.index(after: i.outer)) }
        return Index(outer: i.outer, inner: inner)
    }

    func _start(from outer: Base.Index) -> Index {
        guard let found = _base.suffix(from: outer).firstIndex(where: { !$0.isEmpty }) else {
            return endIndex
        }
        return Index(outer: found, inner: _base[found].startIndex)
    }
}

struct _FlatteningIterator<Outer: IteratorProtocol>: IteratorProtocol
where Outer.Element: Sequence {
    typealias Element = Outer.Element.Element

    var outer: Outer
    var inner: Outer.Element.Iterator?

    mutating func next() -> Element? {
        while true {
            if inner != nil, let element = inner!.next() { return .some(element) }
            guard let segment = outer.next() else { return nil }
            inner = segment.makeIterator()
        }
    }
}

struct JoinedSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
    typealias Element = Base.Element.Element
    typealias Iterator = IndexingIterator<[Base.Element.Element]>

    let _base: Base
    let _separator: [Base.Element.Element]

    func makeIterator() -> Iterator {
        var elements: [Element] = []
        var isFirst: Bool = true
        for segment in _base {
            if !isFirst { elements += _separator }
            elements.append(contentsOf: segment)
            isFirst = false
        }
        return elements.makeIterator()
    }
}

struct UnfoldSequence<Element, State>: Sequence, IteratorProtocol {
    typealias Iterator = UnfoldSequence<Element, State>

    var _state: State
    let _step: (inout State) -> Element?
    var _isFinished: Bool

    mutating func next() -> Element? {
        if !_isFinished, let element = _step(&_state) { return .some(element) }
        _isFinished = true
        return nil
    }
}

typealias UnfoldFirstSequence<T> = UnfoldSequence<T, (T?, Bool)>

func sequence<T, State>(state: State, next: @escaping (inout State) -> T?)
    -> UnfoldSequence<T, State>
{
    UnfoldSequence<T, State>(_state: state, _step: next, _isFinished: false)
}

/// The state is the latest element, and whether it has yet to be given out.
func sequence<T>(first: T, next: @escaping (T) -> T?) -> UnfoldSequence<T, (T?, Bool)> {
    let start: (T?, Bool) = (.some(first), true)
    return sequence(state: start) { (state: inout (T?, Bool)) -> T? in
        if !state.1, let latest = state.0 { state.0 = next(latest) }
        state.1 = false
        return state.0
    }
}

struct AnyIterator<Element>: IteratorProtocol, Sequence {
    typealias Iterator = AnyIterator<Element>

    let _next: () -> Element?

    init(_ body: @escaping () -> Element?) { _next = body }

    init<Base: IteratorProtocol>(_ base: Base) where Base.Element == Element {
        var iterator: Base = base
        _next = { iterator.next() }
    }

    func next() -> Element? { _next() }
}

struct IteratorSequence<Base: IteratorProtocol>: IteratorProtocol, Sequence {
    typealias Element = Base.Element
    typealias Iterator = IteratorSequence<Base>

    var _base: Base

    init(_ base: Base) { _base = base }

    mutating func next() -> Base.Element? { _base.next() }
}

struct AnySequence<Element>: Sequence {
    typealias Iterator = AnyIterator<Element>

    let _makeIterator: () -> AnyIterator<Element>

    init<Base: Sequence>(_ base: Base) where Base.Element == Element {
        _makeIterator = { AnyIterator<Element>(base.makeIterator()) }
    }

    init<Base: IteratorProtocol>(_ makeBase: @escaping () -> Base) where Base.Element == Element {
        _makeIterator = { AnyIterator<Element>(makeBase()) }
    }

    func makeIterator() -> AnyIterator<Element> { _makeIterator() }
}

/// What a `for` loop makes of an existential. `Element` is as much as the loop knows of the elements.
func _anySequence<Base: Sequence, Element>(_ base: Base) -> AnySequence<Element> {
    AnySequence<Element>(base.lazy.map { $0 as! Element })
}

struct AnyIndex: Comparable {
    let _offset: Int

    static func < (lhs: AnyIndex, rhs: AnyIndex) -> Bool { lhs._offset < rhs._offset }
}

struct AnyCollection<Element>: Collection {
    typealias Index = AnyIndex
    typealias Iterator = IndexingIterator<AnyCollection<Element>>
    typealias SubSequence = Slice<AnyCollection<Element>>
    typealias Indices = DefaultIndices<AnyCollection<Element>>

    let count: Int
    let _element: (Int) -> Element

    init<C: Collection>(_ base: C) where C.Element == Element {
        let positions = Array<C.Index>(base.indices)
        count = positions.count
        _element = { base[positions[$0]] }
    }

    var startIndex: AnyIndex { AnyIndex(_offset: 0) }
    var endIndex: AnyIndex { AnyIndex(_offset: count) }

    subscript(position: AnyIndex) -> Element { _element(position._offset) }
    func index(after i: AnyIndex) -> AnyIndex { AnyIndex(_offset: i._offset + 1) }
}
