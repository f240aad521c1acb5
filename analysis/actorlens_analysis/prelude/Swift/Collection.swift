// The protocols of sequences and collections, and the defaults of their requirements.

protocol IteratorProtocol<Element> {
    associatedtype Element
    mutating func next() -> Element?
}

protocol Sequence<Element> {
    associatedtype Element
    associatedtype Iterator: IteratorProtocol where Iterator.Element == Element
    func makeIterator() -> Iterator
}

extension Sequence where Self: IteratorProtocol {
    func makeIterator() -> Self { self }
}

protocol Collection<Element>: Sequence {
    associatedtype Index: Comparable
    associatedtype Iterator = IndexingIterator<Self>
    associatedtype SubSequence: Collection = Slice<Self>
    where
        SubSequence.Element == Element, SubSequence.Index == Index,
        SubSequence.SubSequence == SubSequence
    associatedtype Indices: Collection = DefaultIndices<Self>
    where Indices.Element == Index, Indices.Index == Index

    var startIndex: Index { get }
    var endIndex: Index { get }
    var indices: Indices { get }
    var isEmpty: Bool { get }
    var count: Int { get }
    subscript(position: Index) -> Element { get }
    subscript(bounds: Range<Index>) -> SubSequence { get }
    func index(after i: Index) -> Index
    func index(_ i: Index, offsetBy distance: Int) -> Index
    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index?
    func distance(from start: Index, to end: Index) -> Int

    /// One turn of a `for` loop in one call, which a collection can make faster than its parts.
    func _next(_ position: inout Index) -> Element?
}

protocol BidirectionalCollection<Element>: Collection
where SubSequence: BidirectionalCollection, Indices: BidirectionalCollection {
    func index(before i: Index) -> Index
}

protocol RandomAccessCollection<Element>: BidirectionalCollection
where SubSequence: RandomAccessCollection, Indices: RandomAccessCollection {}

protocol MutableCollection<Element>: Collection where SubSequence: MutableCollection {
    subscript(position: Index) -> Element { get set }
}

struct IndexingIterator<Elements: Collection>: IteratorProtocol, Sequence {
    typealias Element = Elements.Element
    typealias Iterator = IndexingIterator<Elements>

    let _elements: Elements
    var _position: Elements.Index

    mutating func next() -> Elements.Element? { _elements._next(&_position) }
}

extension Collection where Iterator == IndexingIterator<Self> {
    func makeIterator() -> IndexingIterator<Self> {
        IndexingIterator<Self>(_elements: self, _position: startIndex)
    }
}

extension Collection where SubSequence == Slice<Self> {
    subscript(bounds: Range<Index>) -> Slice<Self> {
        _checkBounds(bounds)
        return Slice<Self>(base: self, bounds: bounds)
    }
}

extension Collection where Indices == DefaultIndices<Self> {
    var indices: DefaultIndices<Self> {
        DefaultIndices<Self>(_elements: self, startIndex: startIndex, endIndex: endIndex)
    }
}

func _cannotMoveBack() -> Never { _trap("this collection's indices only move forward") }

extension Collection {
    var isEmpty: Bool { startIndex == endIndex }
    var count: Int { distance(from: startIndex, to: endIndex) }

    func _checkBounds(_ bounds: Range<Index>) {
        if bounds.lowerBound < startIndex || endIndex < bounds.upperBound { _outOfBounds() }
    }

    func _next(_ position: inout Index) -> Element? {
        if position == endIndex { return nil }
        let element: Element = self[position]
        position = index(after: position)
        return .some(element)
    }

    func _walk(_ start: Index, forward steps: Int, limit: Index?) -> Index? {
        if steps < 0 { _cannotMoveBack() }
        var position: Index = start
        for _ in 0..<steps {
            if let limit, position == limit { return nil }
            position = index(after: position)
        }
        return position
    }

    func _steps(from start: Index, to end: Index) -> Int {
        var position: Index = start
        var steps: Int = 0
        while position < end {
            position = index(after: position)
            steps += 1
        }
        return steps
    }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        _walk(i, forward: distance, limit: nil)!
    }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        _walk(i, forward: distance, limit: limit)
    }

    func distance(from start: Index, to end: Index) -> Int {
        if end < start { _cannotMoveBack() }
        return _steps(from: start, to: end)
    }

    func formIndex(after i: inout Index) { i = index(after: i) }
    func formIndex(_ i: inout Index, offsetBy distance: Int) { i = index(i, offsetBy: distance) }

    func formIndex(_ i: inout Index, offsetBy distance: Int, limitedBy limit: Index) -> Bool {
        let moved: Index? = index(i, offsetBy: distance, limitedBy: limit)
        i = moved ?? limit
        return moved != nil
    }

    var underestimatedCount: Int { count }
}

extension BidirectionalCollection {
    func _walk(_ start: Index, by steps: Int, limit: Index?) -> Index? {
        if steps >= 0 { return _walk(start, forward: steps, limit: limit) }
        var position: Index = start
        for _ in steps..<0 {
            if let limit, position == limit { return nil }
            position = index(before: position)
        }
        return position
    }

    func index(_ i: Index, offsetBy distance: Int) -> Index { _walk(i, by: distance, limit: nil)! }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        _walk(i, by: distance, limit: limit)
    }

    func distance(from start: Index, to end: Index) -> Int {
        end < start ? -_steps(from: end, to: start) : _steps(from: start, to: end)
    }

    func formIndex(before i: inout Index) { i = index(before: i) }
}

extension RandomAccessCollection where Index == Int {
    func index(after i: Int) -> Int { i + 1 }
    func index(before i: Int) -> Int { i - 1 }
}

extension RandomAccessCollection where Index == Int, Indices == Range<Int> {
    var indices: Range<Int> { Range<Int>(_lower: startIndex, upper: endIndex) }
}

/// A collection whose indices are consecutive integers.
protocol _IntegerIndexed: RandomAccessCollection where Index == Int {}

extension _IntegerIndexed {
    func index(_ i: Int, offsetBy distance: Int) -> Int { i + distance }
    func distance(from start: Int, to end: Int) -> Int { end - start }

    func index(_ i: Int, offsetBy distance: Int, limitedBy limit: Int) -> Int? {
        if _overshoots(distance, room: limit - i) { return nil }
        return i + distance
    }
}

/// A limit that lies behind the direction of travel stops nothing.
func _overshoots(_ distance: Int, room: Int) -> Bool {
    distance > 0 ? room >= 0 && room < distance : room <= 0 && distance < room
}
