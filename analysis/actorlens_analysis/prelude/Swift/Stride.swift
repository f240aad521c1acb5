// Values that can be stepped through, and the sequences that step through them.

protocol Strideable<Stride>: Comparable {
    associatedtype Stride: SignedNumeric, Comparable
    func distance(to other: Self) -> Stride
    func advanced(by n: Stride) -> Self

    /// Called only on a value that is less than some other, so it cannot overflow.
    func _successor() -> Self
    /// The value after `count` steps, or nil if the type cannot hold it.
    static func _stride(from start: Self, by step: Stride, count: Int, previous: Self) -> Self?
}

extension Strideable {
    static func == (lhs: Self, rhs: Self) -> Bool { lhs.distance(to: rhs) == Stride.zero }
    static func < (lhs: Self, rhs: Self) -> Bool { lhs.distance(to: rhs) > Stride.zero }

    func _successor() -> Self { advanced(by: 1) }

    static func _stride(from start: Self, by step: Stride, count: Int, previous: Self) -> Self? {
        previous.advanced(by: step)
    }
}

extension BinaryInteger {
    static func _stride(from start: Self, by step: Int, count: Int, previous: Self) -> Self? {
        previous._advancedIfPossible(by: step)
    }
}

struct _StrideIterator<Element: Strideable>: IteratorProtocol {
    let start: Element
    let end: Element
    let step: Element.Stride
    let includesEnd: Bool
    var upcoming: Element?
    var count: Int

    init(start: Element, end: Element, step: Element.Stride, includesEnd: Bool) {
        self.start = start
        self.end = end
        self.step = step
        self.includesEnd = includesEnd
        upcoming = start
        count = 0
    }

    mutating func next() -> Element? {
        guard let value = upcoming else { return nil }
        let hasArrived: Bool = step > Element.Stride.zero ? value >= end : value <= end
        if hasArrived {
            upcoming = nil
            if includesEnd && value == end { return value }
            return nil
        }
        count += 1
        upcoming = Element._stride(from: start, by: step, count: count, previous: value)
        return value
    }
}

struct StrideTo<Element: Strideable>: Sequence {
    typealias Iterator = _StrideIterator<Element>

    let _start: Element
    let _end: Element
    let _step: Element.Stride

    func makeIterator() -> _StrideIterator<Element> {
        _StrideIterator<Element>(start: _start, end: _end, step: _step, includesEnd: false)
    }
}

struct StrideThrough<Element: Strideable>: Sequence {
    typealias Iterator = _StrideIterator<Element>

    let _start: Element
    let _end: Element
    let _step: Element.Stride

    func makeIterator() -> _StrideIterator<Element> {
        _StrideIterator<Element>(start: _start, end: _end, step: _step, includesEnd: true)
    }
}

func _zeroStep() -> Never { _trap("a stride cannot step by zero") }

func stride<T: Strideable>(from start: T, to end: T, by step: T.Stride) -> StrideTo<T> {
    if step == T.Stride.zero { _zeroStep() }
    return StrideTo<T>(_start: start, _end: end, _step: step)
}

func stride<T: Strideable>(from start: T, through end: T, by step: T.Stride) -> StrideThrough<T> {
    if step == T.Stride.zero { _zeroStep() }
    return StrideThrough<T>(_start: start, _end: end, _step: step)
}
