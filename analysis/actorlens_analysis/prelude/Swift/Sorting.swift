// Stable sorting. Like Swift, it sorts a short run by insertion, so on a short array even a
// predicate that is not a strict order gives Swift's result.

extension _Pointer {
    func _read(_ offset: Int) -> Pointee { Builtin.load(Builtin.advance(self, offset)) }

    func _write(_ offset: Int, _ value: Pointee) {
        _ = Builtin.take(Builtin.advance(self, offset))
        Builtin.initialize(Builtin.advance(self, offset), value)
    }
}

/// `source` starts with the same elements as `target`, and is left in any order.
func _mergeSort<T>(
    _ source: _Pointer<T>, into target: _Pointer<T>, _ start: Int, _ end: Int,
    by isOrdered: (T, T) throws -> Bool
) rethrows {
    let count: Int = Builtin.subtract(end, start)
    if count <= 8 {
        try _insertionSort(target, start, end, by: isOrdered)
        return
    }
    let middle: Int = Builtin.add(start, count / 2)
    try _mergeSort(target, into: source, start, middle, by: isOrdered)
    try _mergeSort(target, into: source, middle, end, by: isOrdered)
    var left: Int = start
    var right: Int = middle
    var next: Int = start
    while next < end {
        var takesRight: Bool = left == middle
        if left < middle, right < end {
            takesRight = try isOrdered(source._read(right), source._read(left))
        }
        target._write(next, source._read(takesRight ? right : left))
        right = Builtin.add(right, takesRight ? 1 : 0)
        left = Builtin.add(left, takesRight ? 0 : 1)
        next = Builtin.add(next, 1)
    }
}

func _insertionSort<T>(
    _ elements: _Pointer<T>, _ start: Int, _ end: Int, by isOrdered: (T, T) throws -> Bool
) rethrows {
    var sortedEnd: Int = Builtin.add(start, 1)
    while sortedEnd < end {
        let element: T = elements._read(sortedEnd)
        var target: Int = sortedEnd
        while target > start, try isOrdered(element, elements._read(Builtin.subtract(target, 1))) {
            elements._write(target, elements._read(Builtin.subtract(target, 1)))
            target = Builtin.subtract(target, 1)
        }
        elements._write(target, element)
        sortedEnd = Builtin.add(sortedEnd, 1)
    }
}

extension Sequence {
    func sorted(by isOrdered: (Element, Element) throws -> Bool) rethrows -> [Element] {
        let sorted = Array<Element>(self)
        let buffer: _ArrayBuffer<Element> = sorted._buffer
        if buffer.count < 64 {
            try _insertionSort(buffer.elements, 0, buffer.count, by: isOrdered)
        } else {
            let spare: _ArrayBuffer<Element> = buffer.copy()
            try _mergeSort(spare.elements, into: buffer.elements, 0, buffer.count, by: isOrdered)
        }
        return sorted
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
