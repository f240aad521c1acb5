// What can be done with any sequence in one pass.

extension Sequence {
    func forEach(_ body: (Element) throws -> Void) rethrows {
        for element in self { try body(element) }
    }

    func map<T>(_ transform: (Element) throws -> T) rethrows -> [T] {
        var results: [T] = []
        for element in self { results.append(try transform(element)) }
        return results
    }

    func compactMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] {
        var results: [T] = []
        for element in self {
            if let result = try transform(element) { results.append(result) }
        }
        return results
    }

    func flatMap<Segment: Sequence>(_ transform: (Element) throws -> Segment) rethrows
        -> [Segment.Element]
    {
        var results: [Segment.Element] = []
        for element in self { results.append(contentsOf: try transform(element)) }
        return results
    }

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] {
        var kept: [Element] = []
        for element in self {
            if try isIncluded(element) { kept.append(element) }
        }
        return kept
    }

    func reduce<Result>(_ initial: Result, _ combine: (Result, Element) throws -> Result) rethrows
        -> Result
    {
        var result: Result = initial
        for element in self { result = try combine(result, element) }
        return result
    }

    func reduce<Result>(into initial: Result, _ update: (inout Result, Element) throws -> Void)
        rethrows -> Result
    {
        var result: Result = initial
        for element in self { try update(&result, element) }
        return result
    }

    func first(where predicate: (Element) throws -> Bool) rethrows -> Element? {
        for element in self {
            if try predicate(element) { return .some(element) }
        }
        return nil
    }

    func contains(where predicate: (Element) throws -> Bool) rethrows -> Bool {
        for element in self {
            if try predicate(element) { return true }
        }
        return false
    }

    func allSatisfy(_ predicate: (Element) throws -> Bool) rethrows -> Bool {
        for element in self {
            guard try predicate(element) else { return false }
        }
        return true
    }

    func count(where predicate: (Element) throws -> Bool) rethrows -> Int {
        var matches: Int = 0
        for element in self {
            if try predicate(element) { matches += 1 }
        }
        return matches
    }

    func min(by isOrdered: (Element, Element) throws -> Bool) rethrows -> Element? {
        var iterator: Iterator = makeIterator()
        guard var least = iterator.next() else { return nil }
        while let element = iterator.next() {
            if try isOrdered(element, least) { least = element }
        }
        return .some(least)
    }

    func max(by isOrdered: (Element, Element) throws -> Bool) rethrows -> Element? {
        var iterator: Iterator = makeIterator()
        guard var greatest = iterator.next() else { return nil }
        while let element = iterator.next() {
            if try isOrdered(greatest, element) { greatest = element }
        }
        return .some(greatest)
    }

    func reversed() -> [Element] {
        var elements = Array<Element>(self)
        elements.reverse()
        return elements
    }

    func enumerated() -> EnumeratedSequence<Self> { EnumeratedSequence<Self>(_base: self) }

    func elementsEqual<Other: Sequence>(
        _ other: Other, by areEquivalent: (Element, Other.Element) throws -> Bool
    ) rethrows -> Bool {
        var theirs: Other.Iterator = other.makeIterator()
        for element in self {
            guard let partner = theirs.next(), try areEquivalent(element, partner) else {
                return false
            }
        }
        return theirs.next() == nil
    }

    func starts<Other: Sequence>(
        with prefix: Other, by areEquivalent: (Element, Other.Element) throws -> Bool
    ) rethrows -> Bool {
        var mine: Iterator = makeIterator()
        for partner in prefix {
            guard let element = mine.next(), try areEquivalent(element, partner) else {
                return false
            }
        }
        return true
    }

    func lexicographicallyPrecedes<Other: Sequence>(
        _ other: Other, by isOrdered: (Element, Element) throws -> Bool
    ) rethrows -> Bool where Other.Element == Element {
        var mine: Iterator = makeIterator()
        for partner in other {
            guard let element = mine.next() else { return true }
            if try isOrdered(element, partner) { return true }
            if try isOrdered(partner, element) { return false }
        }
        return false
    }

    func prefix(_ maxLength: Int) -> PrefixSequence<Self> {
        if maxLength < 0 { _negativeCount() }
        return PrefixSequence<Self>(_base: self, _maxLength: maxLength)
    }

    func dropFirst(_ k: Int = 1) -> DropFirstSequence<Self> {
        if k < 0 { _negativeCount() }
        return DropFirstSequence<Self>(_base: self, _limit: k)
    }

    func suffix(_ maxLength: Int) -> [Element] {
        let tail: ArraySlice<Element> = Array<Element>(self).suffix(maxLength)
        return Array<Element>(tail)
    }

    func dropLast(_ k: Int = 1) -> [Element] {
        var elements = Array<Element>(self)
        elements.removeLast(k < elements.count ? k : elements.count)
        return elements
    }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> DropWhileSequence<Self> {
        var iterator: Iterator = makeIterator()
        var first: Element? = iterator.next()
        while let element = first, try predicate(element) { first = iterator.next() }
        return DropWhileSequence<Self>(_first: first, _rest: iterator)
    }

    func split(
        maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
        whereSeparator isSeparator: (Element) throws -> Bool
    ) rethrows -> [ArraySlice<Element>] {
        try Array<Element>(self).split(
            maxSplits: maxSplits, omittingEmptySubsequences: omittingEmptySubsequences,
            whereSeparator: isSeparator)
    }

    func prefix(while predicate: (Element) throws -> Bool) rethrows -> [Element] {
        var kept: [Element] = []
        for element in self {
            guard try predicate(element) else { break }
            kept.append(element)
        }
        return kept
    }
}

extension Sequence where Element: Equatable {
    func contains(_ element: Element) -> Bool {
        for candidate in self {
            if candidate == element { return true }
        }
        return false
    }

    func elementsEqual<Other: Sequence>(_ other: Other) -> Bool where Other.Element == Element {
        elementsEqual(other, by: { $0 == $1 })
    }

    func starts<Other: Sequence>(with prefix: Other) -> Bool where Other.Element == Element {
        starts(with: prefix, by: { $0 == $1 })
    }
}

extension Sequence where Element: Comparable {
    func min() -> Element? { self.min(by: { $0 < $1 }) }
    func max() -> Element? { self.max(by: { $0 < $1 }) }

    func lexicographicallyPrecedes<Other: Sequence>(_ other: Other) -> Bool
    where Other.Element == Element {
        lexicographicallyPrecedes(other, by: { $0 < $1 })
    }
}

extension Sequence where Element: Sequence {
    func joined() -> FlattenSequence<Self> { FlattenSequence<Self>(_base: self) }

    func joined<Separator: Sequence>(separator: Separator) -> JoinedSequence<Self>
    where Separator.Element == Element.Element {
        JoinedSequence<Self>(_base: self, _separator: Array<Element.Element>(separator))
    }
}
