// Collections that can grow and shrink.

protocol RangeReplaceableCollection<Element>: Collection
where SubSequence: RangeReplaceableCollection {
    init()
    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Index>, with newElements: C)
    where C.Element == Element
    mutating func append(_ newElement: Element)
    mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element
    mutating func reserveCapacity(_ minimumCapacity: Int)

    /// A slice does this by moving its start, so that its other indices stay valid.
    mutating func _removePrefix(upTo end: Index)
}

func _tooFewElements() -> Never { _trap("cannot remove more elements than there are") }

extension RangeReplaceableCollection {
    init<S: Sequence>(_ elements: S) where S.Element == Element {
        self.init()
        append(contentsOf: elements)
    }

    init(repeating value: Element, count: Int) {
        self.init()
        append(contentsOf: repeatElement(value, count: count))
    }

    mutating func reserveCapacity(_ minimumCapacity: Int) {}

    mutating func _replace(from start: Index, to end: Index, with elements: [Element]) {
        let range: Range<Index> = start..<end
        replaceSubrange(range, with: elements)
    }

    mutating func _removePrefix(upTo end: Index) { _replace(from: startIndex, to: end, with: []) }

    mutating func replaceSubrange<C: Collection, R: RangeExpression>(
        _ subrange: R, with elements: C
    )
    where C.Element == Element, R.Bound == Index {
        let range: Range<Index> = subrange.relative(to: self)
        _replace(from: range.lowerBound, to: range.upperBound, with: Array<Element>(elements))
    }

    mutating func append(_ newElement: Element) { insert(newElement, at: endIndex) }

    mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
        for element in newElements { append(element) }
    }

    mutating func insert(_ newElement: Element, at i: Index) {
        _replace(from: i, to: i, with: [newElement])
    }

    mutating func insert<C: Collection>(contentsOf newElements: C, at i: Index)
    where C.Element == Element {
        _replace(from: i, to: i, with: Array<Element>(newElements))
    }

    @discardableResult
    mutating func remove(at i: Index) -> Element {
        let element: Element = self[i]
        _replace(from: i, to: index(after: i), with: [])
        return element
    }

    mutating func removeSubrange<R: RangeExpression>(_ bounds: R) where R.Bound == Index {
        let range: Range<Index> = bounds.relative(to: self)
        _replace(from: range.lowerBound, to: range.upperBound, with: [])
    }

    @discardableResult
    mutating func removeFirst() -> Element {
        if isEmpty { _emptyCollection() }
        let element: Element = self[startIndex]
        _removePrefix(upTo: index(after: startIndex))
        return element
    }

    mutating func removeFirst(_ k: Int) {
        if k < 0 { _negativeCount() }
        guard let end = index(startIndex, offsetBy: k, limitedBy: endIndex) else {
            _tooFewElements()
        }
        _removePrefix(upTo: end)
    }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) { self = Self() }

    mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows {
        var kept = Self()
        for element in self {
            if try !shouldBeRemoved(element) { kept.append(element) }
        }
        self = kept
    }

    mutating func trimPrefix(while predicate: (Element) throws -> Bool) rethrows {
        _removePrefix(upTo: try _index(passing: predicate))
    }

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Self {
        var kept = Self()
        for element in self {
            if try isIncluded(element) { kept.append(element) }
        }
        return kept
    }

    static func + <Other: Sequence>(lhs: Self, rhs: Other) -> Self where Other.Element == Element {
        var result: Self = lhs
        result.append(contentsOf: rhs)
        return result
    }

    @_disfavoredOverload
    static func + <Other: Sequence>(lhs: Other, rhs: Self) -> Self where Other.Element == Element {
        var result = Self()
        result.append(contentsOf: lhs)
        result.append(contentsOf: rhs)
        return result
    }

    static func += <Other: Sequence>(lhs: inout Self, rhs: Other) where Other.Element == Element {
        lhs.append(contentsOf: rhs)
    }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection {
    @discardableResult
    mutating func removeLast() -> Element {
        if isEmpty { _emptyCollection() }
        return remove(at: index(before: endIndex))
    }

    mutating func popLast() -> Element? {
        if isEmpty { return nil }
        return .some(remove(at: index(before: endIndex)))
    }

    mutating func removeLast(_ k: Int) {
        if k < 0 { _negativeCount() }
        guard let start = index(endIndex, offsetBy: -k, limitedBy: startIndex) else {
            _tooFewElements()
        }
        _replace(from: start, to: endIndex, with: [])
    }
}

extension RangeReplaceableCollection where Element: Equatable {
    func replacing<C: Collection, Replacement: Collection>(
        _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
    ) -> Self where C.Element == Element, Replacement.Element == Element {
        var result = Self()
        var start: Index = startIndex
        var remaining: Int = maxReplacements
        for match in ranges(of: other) {
            if remaining == 0 { break }
            result.append(contentsOf: _slice(start, match.lowerBound))
            result.append(contentsOf: replacement)
            start = match.upperBound
            remaining -= 1
        }
        result.append(contentsOf: _slice(start, endIndex))
        return result
    }

    mutating func trimPrefix<S: Sequence>(_ prefix: S) where S.Element == Element {
        _removePrefix(upTo: trimmingPrefix(prefix).startIndex)
    }

    mutating func replace<C: Collection, Replacement: Collection>(
        _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
    ) where C.Element == Element, Replacement.Element == Element {
        self = replacing(other, with: replacement, maxReplacements: maxReplacements)
    }
}

extension MutableCollection where Self: RangeReplaceableCollection {
    subscript<R: RangeExpression>(bounds: R) -> SubSequence where R.Bound == Index {
        get {
            let range: Range<Index> = bounds.relative(to: self)
            return _slice(range.lowerBound, range.upperBound)
        }
        set {
            let range: Range<Index> = bounds.relative(to: self)
            _replace(from: range.lowerBound, to: range.upperBound, with: Array<Element>(newValue))
        }
    }
}
