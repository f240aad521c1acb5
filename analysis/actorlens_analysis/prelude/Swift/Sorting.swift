// Stable sorting. Like Swift, it sorts a short run by insertion, so on a short array even a
// predicate that is not a strict order gives Swift's result.

extension Array {
    mutating func _sort(_ start: Int, _ end: Int, by isOrdered: (Element, Element) throws -> Bool)
        rethrows
    {
        if end - start < 64 {
            try _insertionSort(start, end, by: isOrdered)
            return
        }
        let middle: Int = start + (end - start) / 2
        try _sort(start, middle, by: isOrdered)
        try _sort(middle, end, by: isOrdered)
        var left: [Element] = Array<Element>(_capacity: middle - start)
        for offset in start..<middle { left.append(self[offset]) }
        var right: Int = middle
        var target: Int = start
        for element in left {
            while right < end, try isOrdered(self[right], element) {
                self[target] = self[right]
                right += 1
                target += 1
            }
            self[target] = element
            target += 1
        }
    }

    mutating func _insertionSort(
        _ start: Int, _ end: Int, by isOrdered: (Element, Element) throws -> Bool
    ) rethrows {
        var sortedEnd: Int = start + 1
        while sortedEnd < end {
            let element: Element = self[sortedEnd]
            var target: Int = sortedEnd
            while target > start, try isOrdered(element, self[target - 1]) {
                self[target] = self[target - 1]
                target -= 1
            }
            self[target] = element
            sortedEnd += 1
        }
    }
}

extension Sequence {
    func sorted(by isOrdered: (Element, Element) throws -> Bool) rethrows -> [Element] {
        var elements = Array<Element>(self)
        let count: Int = elements.count
        try elements._sort(0, count, by: isOrdered)
        return elements
    }
}

extension Sequence where Element: Comparable {
    func sorted() -> [Element] { sorted(by: { $0 < $1 }) }
}

extension MutableCollection where Self: RandomAccessCollection {
    /// Sorts a copy, so that a predicate that throws loses no element.
    mutating func sort(by isOrdered: (Element, Element) throws -> Bool) rethrows {
        var position: Index = startIndex
        for element in try sorted(by: isOrdered) {
            self[position] = element
            position = index(after: position)
        }
    }
}

extension MutableCollection where Self: RandomAccessCollection, Element: Comparable {
    mutating func sort() { sort(by: { $0 < $1 }) }
}
