// Lazy views, which call their closures each time that an element is read.

protocol LazySequenceProtocol: Sequence {
    associatedtype Elements: Sequence = Self where Elements.Element == Element

    var elements: Elements { get }
}

extension LazySequenceProtocol where Elements == Self {
    var elements: Self { self }
}

extension Sequence {
    var lazy: LazySequence<Self> { LazySequence<Self>(_base: self) }
}

extension LazySequenceProtocol {
    func map<U>(_ transform: @escaping (Element) -> U) -> LazyMapSequence<Elements, U> {
        LazyMapSequence<Elements, U>(_base: elements, _transform: transform)
    }

    func filter(_ isIncluded: @escaping (Element) -> Bool) -> LazyFilterSequence<Elements> {
        LazyFilterSequence<Elements>(_base: elements, _predicate: isIncluded)
    }

    func compactMap<U>(_ transform: @escaping (Element) -> U?)
        -> LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U>
    {
        let results = LazyMapSequence<Elements, U?>(_base: elements, _transform: transform)
        let present = LazyFilterSequence<LazyMapSequence<Elements, U?>>(
            _base: results, _predicate: { $0 != nil })
        return LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U>(
            _base: present, _transform: { $0! })
    }

    func flatMap<Segment: Sequence>(_ transform: @escaping (Element) -> Segment)
        -> LazySequence<FlattenSequence<LazyMapSequence<Elements, Segment>>>
    {
        let segments = LazyMapSequence<Elements, Segment>(_base: elements, _transform: transform)
        return FlattenSequence<LazyMapSequence<Elements, Segment>>(_base: segments).lazy
    }

    func prefix(while predicate: @escaping (Element) -> Bool) -> LazySequence<AnySequence<Element>>
    {
        let kept = AnySequence<Element>({ () -> AnyIterator<Element> in
            var iterator: Iterator = self.makeIterator()
            return AnyIterator<Element>({ () -> Element? in
                guard let element = iterator.next(), predicate(element) else { return nil }
                return .some(element)
            })
        })
        return kept.lazy
    }

    func drop(while predicate: @escaping (Element) -> Bool) -> LazySequence<AnySequence<Element>> {
        let eager = AnySequence<Element>(self)
        return AnySequence<Element>({ eager.drop(while: predicate).makeIterator() }).lazy
    }
}

extension Slice: LazySequenceProtocol where Base: LazySequenceProtocol {}
extension ReversedCollection: LazySequenceProtocol where Base: LazySequenceProtocol {}

struct LazySequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Iterator = Base.Iterator
    typealias Elements = Base

    let _base: Base

    var elements: Base { _base }

    func makeIterator() -> Base.Iterator { _base.makeIterator() }
}

struct LazyMapSequence<Base: Sequence, Element>: LazySequenceProtocol {
    typealias Iterator = _MappingIterator<Base.Iterator, Element>

    let _base: Base
    let _transform: (Base.Element) -> Element

    func makeIterator() -> Iterator { Iterator(base: _base.makeIterator(), transform: _transform) }
}

struct _MappingIterator<Base: IteratorProtocol, Element>: IteratorProtocol {
    var base: Base
    let transform: (Base.Element) -> Element

    mutating func next() -> Element? {
        guard let element = base.next() else { return nil }
        return .some(transform(element))
    }
}

struct LazyFilterSequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Iterator = _FilteringIterator<Base.Iterator>

    let _base: Base
    let _predicate: (Base.Element) -> Bool

    func makeIterator() -> Iterator { Iterator(base: _base.makeIterator(), predicate: _predicate) }
}

struct _FilteringIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = Base.Element

    var base: Base
    let predicate: (Base.Element) -> Bool

    mutating func next() -> Base.Element? {
        while let element = base.next() {
            if predicate(element) { return .some(element) }
        }
        return nil
    }
}

extension LazySequence: Collection where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazySequence<Base>>
    typealias Indices = DefaultIndices<LazySequence<Base>>

    var startIndex: Base.Index { _base.startIndex }
    var endIndex: Base.Index { _base.endIndex }

    subscript(position: Base.Index) -> Base.Element { _base[position] }

    func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
}

extension LazySequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

extension LazyMapSequence: Collection where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazyMapSequence<Base, Element>>
    typealias Indices = DefaultIndices<LazyMapSequence<Base, Element>>

    var startIndex: Base.Index { _base.startIndex }
    var endIndex: Base.Index { _base.endIndex }
    var count: Int { _base.count }

    subscript(position: Base.Index) -> Element { _transform(_base[position]) }

    func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
}

extension LazyMapSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

extension LazyFilterSequence: Collection where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazyFilterSequence<Base>>
    typealias Indices = DefaultIndices<LazyFilterSequence<Base>>

    var startIndex: Base.Index { _firstIncluded(from: _base.startIndex) }
    var endIndex: Base.Index { _base.endIndex }

    subscript(position: Base.Index) -> Base.Element { _base[position] }

    func index(after i: Base.Index) -> Base.Index { _firstIncluded(from: _base.index(after: i)) }

    func _firstIncluded(from start: Base.Index) -> Base.Index {
        var position: Base.Index = start
        while position != _base.endIndex && !_predicate(_base[position]) {
            position = _base.index(after: position)
        }
        return position
    }
}

extension LazyFilterSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index {
        var position: Base.Index = _base.index(before: i)
        while !_predicate(_base[position]) { position = _base.index(before: position) }
        return position
    }
}

typealias LazyCollection<Base: Collection> = LazySequence<Base>
typealias LazyMapCollection<Base: Collection, Element> = LazyMapSequence<Base, Element>
typealias LazyFilterCollection<Base: Collection> = LazyFilterSequence<Base>
