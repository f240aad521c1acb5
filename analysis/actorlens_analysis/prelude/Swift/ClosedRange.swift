// A range that includes its upper bound, which may be the largest value of its type.

struct ClosedRange<Bound: Comparable>: RangeExpression, Equatable, CustomStringConvertible,
    CustomDebugStringConvertible
{
    let lowerBound: Bound
    let upperBound: Bound

    init(_lower lower: Bound, upper: Bound) {
        lowerBound = lower
        upperBound = upper
    }

    init(uncheckedBounds bounds: (lower: Bound, upper: Bound)) {
        self.init(_lower: bounds.lower, upper: bounds.upper)
    }

    var isEmpty: Bool { false }

    var description: String {
        _describe(lowerBound, debug: false) + "..." + _describe(upperBound, debug: false)
    }

    var debugDescription: String {
        "ClosedRange(\(_describe(lowerBound, debug: true))...\(_describe(upperBound, debug: true)))"
    }

    func contains(_ element: Bound) -> Bool { lowerBound <= element && element <= upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        Range<Bound>(_lower: lowerBound, upper: collection.index(after: upperBound))
    }

    func overlaps(_ other: Range<Bound>) -> Bool { other.overlaps(self) }

    func overlaps(_ other: ClosedRange<Bound>) -> Bool {
        lowerBound <= other.upperBound && other.lowerBound <= upperBound
    }

    func clamped(to limits: ClosedRange<Bound>) -> ClosedRange<Bound> {
        ClosedRange<Bound>(
            _lower: _clamp(lowerBound, limits.lowerBound, limits.upperBound),
            upper: _clamp(upperBound, limits.lowerBound, limits.upperBound))
    }

    static func == (lhs: ClosedRange<Bound>, rhs: ClosedRange<Bound>) -> Bool {
        lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
    }
}

extension ClosedRange: Sendable where Bound: Sendable {}

extension ClosedRange: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(lowerBound)
        hasher.combine(upperBound)
    }
}

struct _ClosedRangeIterator<Element: Strideable>: IteratorProtocol {
    var upcoming: Element
    let last: Element
    var isFinished: Bool

    mutating func next() -> Element? {
        if isFinished { return nil }
        let value: Element = upcoming
        if value < last { upcoming = value._successor() } else { isFinished = true }
        return value
    }
}

enum _ClosedRangeIndex<Bound: Comparable>: Comparable {
    case pastEnd
    case inRange(Bound)

    static func == (lhs: _ClosedRangeIndex<Bound>, rhs: _ClosedRangeIndex<Bound>) -> Bool {
        !(lhs < rhs) && !(rhs < lhs)
    }

    static func < (lhs: _ClosedRangeIndex<Bound>, rhs: _ClosedRangeIndex<Bound>) -> Bool {
        guard case .inRange(let left) = lhs else { return false }
        guard case .inRange(let right) = rhs else { return true }
        return left < right
    }
}

extension ClosedRange: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Index = _ClosedRangeIndex<Bound>
    typealias Iterator = _ClosedRangeIterator<Bound>
    typealias SubSequence = Slice<ClosedRange<Bound>>
    typealias Indices = DefaultIndices<ClosedRange<Bound>>

    init(_ other: Range<Bound>) { self = other.lowerBound...other.upperBound.advanced(by: -1) }

    var startIndex: Index { .inRange(lowerBound) }
    var endIndex: Index { .pastEnd }
    var count: Int { Int(lowerBound.distance(to: upperBound)) + 1 }

    func makeIterator() -> _ClosedRangeIterator<Bound> {
        _ClosedRangeIterator<Bound>(upcoming: lowerBound, last: upperBound, isFinished: false)
    }

    subscript(position: Index) -> Bound {
        guard case .inRange(let value) = position else { _outOfBounds() }
        return value
    }

    func index(after i: Index) -> Index {
        guard case .inRange(let value) = i else { _outOfBounds() }
        return value < upperBound ? .inRange(value._successor()) : .pastEnd
    }

    func index(before i: Index) -> Index {
        guard case .inRange(let value) = i else { return .inRange(upperBound) }
        guard lowerBound < value else { _outOfBounds() }
        return .inRange(value.advanced(by: -1))
    }

    func _offset(of i: Index) -> Int {
        guard case .inRange(let value) = i else { return count }
        return Int(lowerBound.distance(to: value))
    }

    func distance(from start: Index, to end: Index) -> Int { _offset(of: end) - _offset(of: start) }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        let offset: Int = _offset(of: i) + distance
        if offset < 0 || offset > count { _outOfBounds() }
        if offset == count { return .pastEnd }
        return .inRange(lowerBound.advanced(by: Builtin.convert(offset)))
    }
}
