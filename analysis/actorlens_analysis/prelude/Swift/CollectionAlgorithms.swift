// What can be done with any collection: searching, slicing and rearranging.

extension Collection {
    var first: Element? {
        let start: Index = startIndex
        if start == endIndex { return nil }
        return .some(self[start])
    }

    subscript<R: RangeExpression>(bounds: R) -> SubSequence where R.Bound == Index {
        let range: Range<Index> = bounds.relative(to: self)
        return self[range]
    }

    subscript(everything: UnboundedRange) -> SubSequence { _slice(startIndex, endIndex) }

    func _slice(_ start: Index, _ end: Index) -> SubSequence {
        let range: Range<Index> = start..<end
        return self[range]
    }

    func firstIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        var position: Index = startIndex
        while position != endIndex {
            if try predicate(self[position]) { return position }
            position = index(after: position)
        }
        return nil
    }

    /// The index after the first `count` elements, or the end if there are fewer.
    func _index(skipping count: Int) -> Index {
        if count < 0 { _negativeCount() }
        return index(startIndex, offsetBy: count, limitedBy: endIndex) ?? endIndex
    }

    func _index(sparing spared: Int) -> Index {
        if spared < 0 { _negativeCount() }
        let skipped: Int = count - spared
        return skipped <= 0 ? startIndex : index(startIndex, offsetBy: skipped)
    }

    func prefix(_ maxLength: Int) -> SubSequence { _slice(startIndex, _index(skipping: maxLength)) }
    func suffix(_ maxLength: Int) -> SubSequence { _slice(_index(sparing: maxLength), endIndex) }
    func dropFirst(_ k: Int = 1) -> SubSequence { _slice(_index(skipping: k), endIndex) }
    func dropLast(_ k: Int = 1) -> SubSequence { _slice(startIndex, _index(sparing: k)) }
    func prefix(upTo end: Index) -> SubSequence { _slice(startIndex, end) }
    func prefix(through position: Index) -> SubSequence {
        _slice(startIndex, index(after: position))
    }
    func suffix(from start: Index) -> SubSequence { _slice(start, endIndex) }

    func _index(passing predicate: (Element) throws -> Bool) rethrows -> Index {
        var position: Index = startIndex
        while position != endIndex, try predicate(self[position]) {
            position = index(after: position)
        }
        return position
    }

    func prefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        _slice(startIndex, try _index(passing: predicate))
    }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        _slice(try _index(passing: predicate), endIndex)
    }

    func trimmingPrefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        _slice(try _index(passing: predicate), endIndex)
    }

    func split(
        maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
        whereSeparator isSeparator: (Element) throws -> Bool
    ) rethrows -> [SubSequence] {
        if maxSplits < 0 { _negativeCount() }
        var pieces: [SubSequence] = []
        var start: Index = startIndex
        var position: Index = start
        while position != endIndex && pieces.count < maxSplits {
            let following: Index = index(after: position)
            if try isSeparator(self[position]) {
                if start != position || !omittingEmptySubsequences {
                    pieces.append(_slice(start, position))
                }
                start = following
            }
            position = following
        }
        if start != endIndex || !omittingEmptySubsequences {
            pieces.append(_slice(start, endIndex))
        }
        return pieces
    }
}

extension Collection where Element: Equatable {
    func firstIndex(of element: Element) -> Index? { firstIndex(where: { $0 == element }) }

    func split(separator: Element, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true)
        -> [SubSequence]
    {
        split(
            maxSplits: maxSplits, omittingEmptySubsequences: omittingEmptySubsequences,
            whereSeparator: { $0 == separator })
    }

    func _range(of needle: [Element], from start: Index) -> Range<Index>? {
        var candidate: Index = start
        while true {
            var position: Index = candidate
            var matched: Int = 0
            while matched < needle.count && position != endIndex
                && self[position] == needle[matched]
            {
                position = index(after: position)
                matched += 1
            }
            if matched == needle.count { return candidate..<position }
            if position == endIndex { return nil }
            candidate = index(after: candidate)
        }
    }

    /// Matches do not overlap. An empty needle matches at every position.
    func _ranges(of needle: [Element]) -> [Range<Index>] {
        var matches: [Range<Index>] = []
        var start: Index = startIndex
        while let match = _range(of: needle, from: start) {
            matches.append(match)
            if match.upperBound == endIndex && needle.isEmpty { break }
            start = needle.isEmpty ? index(after: match.upperBound) : match.upperBound
        }
        return matches
    }

    func _split(at separator: [Element], maxSplits: Int, omittingEmpty: Bool) -> [SubSequence] {
        var pieces: [SubSequence] = []
        var start: Index = startIndex
        for match in _ranges(of: separator) {
            if pieces.count >= maxSplits { break }
            if start != match.lowerBound || !omittingEmpty {
                pieces.append(_slice(start, match.lowerBound))
            }
            start = match.upperBound
        }
        if start != endIndex || !omittingEmpty { pieces.append(_slice(start, endIndex)) }
        return pieces
    }

    @_disfavoredOverload
    func split<C: Collection>(
        separator: C, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [SubSequence] where C.Element == Element {
        _split(
            at: Array<Element>(separator), maxSplits: maxSplits,
            omittingEmpty: omittingEmptySubsequences)
    }

    func trimmingPrefix<S: Sequence>(_ prefix: S) -> SubSequence where S.Element == Element {
        let elements = Array<Element>(prefix)
        return dropFirst(starts(with: elements) ? elements.count : 0)
    }

    func firstRange<C: Collection>(of other: C) -> Range<Index>? where C.Element == Element {
        _range(of: Array<Element>(other), from: startIndex)
    }

    func ranges<C: Collection>(of other: C) -> [Range<Index>] where C.Element == Element {
        _ranges(of: Array<Element>(other))
    }

    @_disfavoredOverload
    func contains<C: Collection>(_ other: C) -> Bool where C.Element == Element {
        firstRange(of: other) != nil
    }
}

extension Collection where SubSequence == Self {
    mutating func popFirst() -> Element? {
        guard let element = first else { return nil }
        self = _slice(index(after: startIndex), endIndex)
        return .some(element)
    }
}

extension BidirectionalCollection {
    var last: Element? {
        if isEmpty { return nil }
        return .some(self[index(before: endIndex)])
    }

    func lastIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        var position: Index = endIndex
        while position != startIndex {
            position = index(before: position)
            if try predicate(self[position]) { return position }
        }
        return nil
    }

    func last(where predicate: (Element) throws -> Bool) rethrows -> Element? {
        guard let position = try lastIndex(where: predicate) else { return nil }
        return .some(self[position])
    }

    func reversed() -> ReversedCollection<Self> { ReversedCollection<Self>(_base: self) }
}

extension BidirectionalCollection where Element: Equatable {
    func lastIndex(of element: Element) -> Index? { lastIndex(where: { $0 == element }) }
}

extension MutableCollection {
    mutating func swapAt(_ i: Index, _ j: Index) {
        if i == j { return }
        let displaced: Element = self[i]
        self[i] = self[j]
        self[j] = displaced
    }
}

extension MutableCollection where Self: BidirectionalCollection {
    mutating func reverse() {
        var low: Index = startIndex
        var high: Index = endIndex
        while low < high {
            high = index(before: high)
            guard low < high else { return }
            swapAt(low, high)
            low = index(after: low)
        }
    }

    /// Exchanges misplaced elements from the two ends inward.
    mutating func partition(by belongsInSecond: (Element) throws -> Bool) rethrows -> Index {
        var low: Index = startIndex
        var high: Index = endIndex
        while low < high {
            if try belongsInSecond(self[low]) {
                repeat {
                    high = index(before: high)
                    if high == low { return low }
                } while try belongsInSecond(self[high])
                swapAt(low, high)
            }
            low = index(after: low)
        }
        return low
    }
}
