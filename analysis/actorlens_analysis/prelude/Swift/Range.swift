// Ranges of comparable values; those of integers are collections too.

protocol RangeExpression<Bound> {
    associatedtype Bound: Comparable
    func contains(_ element: Bound) -> Bool
    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound
}

extension RangeExpression {
    static func ~= (pattern: Self, value: Bound) -> Bool { pattern.contains(value) }
}

extension Comparable {
    static func ..< (minimum: Self, maximum: Self) -> Range<Self> {
        guard minimum <= maximum else { _reversedBounds() }
        return Range<Self>(_lower: minimum, upper: maximum)
    }

    static func ... (minimum: Self, maximum: Self) -> ClosedRange<Self> {
        guard minimum <= maximum else { _reversedBounds() }
        return ClosedRange<Self>(_lower: minimum, upper: maximum)
    }

    static prefix func ..< (maximum: Self) -> PartialRangeUpTo<Self> {
        PartialRangeUpTo<Self>(maximum)
    }

    static prefix func ... (maximum: Self) -> PartialRangeThrough<Self> {
        PartialRangeThrough<Self>(maximum)
    }

    static postfix func ... (minimum: Self) -> PartialRangeFrom<Self> {
        PartialRangeFrom<Self>(minimum)
    }
}

struct Range<Bound: Comparable>: RangeExpression, Equatable, CustomStringConvertible,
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

    var isEmpty: Bool { lowerBound == upperBound }

    var description: String {
        _describe(lowerBound, debug: false) + "..<" + _describe(upperBound, debug: false)
    }

    var debugDescription: String {
        "Range(\(_describe(lowerBound, debug: true))..<\(_describe(upperBound, debug: true)))"
    }

    func contains(_ element: Bound) -> Bool { lowerBound <= element && element < upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound { self }

    func overlaps(_ other: Range<Bound>) -> Bool {
        lowerBound < other.upperBound && other.lowerBound < upperBound && !isEmpty && !other.isEmpty
    }

    func overlaps(_ other: ClosedRange<Bound>) -> Bool {
        lowerBound <= other.upperBound && other.lowerBound < upperBound && !isEmpty
    }

    func clamped(to limits: Range<Bound>) -> Range<Bound> {
        Range<Bound>(
            _lower: _clamp(lowerBound, limits.lowerBound, limits.upperBound),
            upper: _clamp(upperBound, limits.lowerBound, limits.upperBound))
    }

    static func == (lhs: Range<Bound>, rhs: Range<Bound>) -> Bool {
        lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
    }
}

func _clamp<T: Comparable>(_ value: T, _ lowest: T, _ highest: T) -> T {
    if value < lowest { return lowest }
    return highest < value ? highest : value
}

extension Range: Sendable where Bound: Sendable {}

extension Range: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(lowerBound)
        hasher.combine(upperBound)
    }
}

struct _RangeIterator<Element: Strideable>: IteratorProtocol {
    var upcoming: Element
    let end: Element

    mutating func next() -> Element? {
        let value: Element = upcoming
        guard value < end else { return nil }
        upcoming = value._successor()
        return value
    }
}

extension Range: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Index = Bound
    typealias Iterator = _RangeIterator<Bound>
    typealias SubSequence = Range<Bound>
    typealias Indices = Range<Bound>

    init(_ other: ClosedRange<Bound>) {
        self.init(_lower: other.lowerBound, upper: other.upperBound.advanced(by: 1))
    }

    var startIndex: Bound { lowerBound }
    var endIndex: Bound { upperBound }
    var indices: Range<Bound> { self }
    var count: Int { Int(lowerBound.distance(to: upperBound)) }

    func makeIterator() -> _RangeIterator<Bound> {
        _RangeIterator<Bound>(upcoming: lowerBound, end: upperBound)
    }

    subscript(position: Bound) -> Bound {
        guard contains(position) else { _outOfBounds() }
        return position
    }

    subscript(bounds: Range<Bound>) -> Range<Bound> {
        _checkBounds(bounds)
        return bounds
    }

    func index(after i: Bound) -> Bound { index(i, offsetBy: 1) }
    func index(before i: Bound) -> Bound { index(i, offsetBy: -1) }
    func distance(from start: Bound, to end: Bound) -> Int { Int(start.distance(to: end)) }

    func index(_ i: Bound, offsetBy distance: Int) -> Bound {
        let moved: Bound = i.advanced(by: Builtin.convert(distance))
        if moved < lowerBound || upperBound < moved { _outOfBounds() }
        return moved
    }
}

struct PartialRangeUpTo<Bound: Comparable>: RangeExpression {
    let upperBound: Bound

    init(_ upperBound: Bound) { self.upperBound = upperBound }

    func contains(_ element: Bound) -> Bool { element < upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        collection.startIndex..<upperBound
    }
}

struct PartialRangeThrough<Bound: Comparable>: RangeExpression {
    let upperBound: Bound

    init(_ upperBound: Bound) { self.upperBound = upperBound }

    func contains(_ element: Bound) -> Bool { element <= upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        collection.startIndex..<collection.index(after: upperBound)
    }
}

struct PartialRangeFrom<Bound: Comparable>: RangeExpression {
    let lowerBound: Bound

    init(_ lowerBound: Bound) { self.lowerBound = lowerBound }

    func contains(_ element: Bound) -> Bool { lowerBound <= element }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        lowerBound..<collection.endIndex
    }
}

extension PartialRangeUpTo: Sendable where Bound: Sendable {}
extension PartialRangeThrough: Sendable where Bound: Sendable {}
extension PartialRangeFrom: Sendable where Bound: Sendable {}

struct _EndlessIterator<Element: Strideable>: IteratorProtocol {
    var upcoming: Element

    mutating func next() -> Element? {
        let value: Element = upcoming
        upcoming = value.advanced(by: 1)
        return value
    }
}

extension PartialRangeFrom: Sequence where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Iterator = _EndlessIterator<Bound>

    func makeIterator() -> _EndlessIterator<Bound> { _EndlessIterator<Bound>(upcoming: lowerBound) }
}

/// The `...` of `elements[...]` is this operator, passed as a function and never called.
enum UnboundedRange_ {
    case _unused

    static postfix func ... (unused: UnboundedRange_) {}
}

typealias UnboundedRange = (UnboundedRange_) -> Void
typealias CountableRange<Bound: Strideable> = Range<Bound>
typealias CountableClosedRange<Bound: Strideable> = ClosedRange<Bound>
