// Arrays: one reference to a buffer, which is copied before a write if it is shared.

// Its properties are never passed `inout`, or the optimizer could not tell them from the elements.
final class _ArrayBuffer<Element> {
    var elements: _Pointer<Element>
    var count: Int
    var capacity: Int

    init(capacity: Int) {
        elements = Builtin.allocate(capacity)
        count = 0
        self.capacity = capacity
    }

    @_bounded
    deinit {
        var offset: Int = 0
        while Builtin.less(offset, count) {
            _ = Builtin.take(Builtin.advance(elements, offset))
            offset = Builtin.add(offset, 1)
        }
        Builtin.deallocate(elements)
    }

    @inline(never) @_bounded
    func copy() -> _ArrayBuffer<Element> {
        let other = _ArrayBuffer<Element>(capacity: count)
        var offset: Int = 0
        while Builtin.less(offset, count) {
            let element: Element = Builtin.load(Builtin.advance(elements, offset))
            Builtin.initialize(Builtin.advance(other.elements, offset), element)
            offset = Builtin.add(offset, 1)
        }
        other.count = count
        return other
    }

    @inline(never)
    func grow(to needed: Int) {
        let doubled: Int = Builtin.add(Builtin.add(capacity, capacity), 2)
        capacity = Builtin.less(doubled, needed) ? needed : doubled
        let larger: _Pointer<Element> = Builtin.allocate(capacity)
        Builtin.move(larger, elements, count)
        Builtin.deallocate(elements)
        elements = larger
    }
}

func _makeArray<T>(_ capacity: Int) -> [T] { Array<T>(_capacity: capacity) }
func _appendToArray<T>(_ array: inout [T], _ element: T) { array.append(element) }

struct Array<Element>: _IntegerIndexed, RandomAccessCollection, MutableCollection,
    RangeReplaceableCollection, ExpressibleByArrayLiteral
{
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<[Element]>
    typealias SubSequence = ArraySlice<Element>
    typealias ArrayLiteralElement = Element

    var _buffer: _ArrayBuffer<Element>

    init(_capacity capacity: Int) { _buffer = _ArrayBuffer<Element>(capacity: capacity) }
    init() { _buffer = _ArrayBuffer<Element>(capacity: 0) }
    @_disfavoredOverload
    init(arrayLiteral elements: Element...) { self = elements }

    init<S: Sequence>(_ elements: S) where S.Element == Element {
        self.init()
        for element in elements { append(element) }
    }

    @_bounded
    init(repeating value: Element, count: Int) {
        if count < 0 { _negativeCount() }
        self.init(_capacity: count)
        let elements: _Pointer<Element> = _buffer.elements
        var offset: Int = 0
        while Builtin.less(offset, count) {
            Builtin.initialize(Builtin.advance(elements, offset), value)
            offset = Builtin.add(offset, 1)
        }
        _buffer.count = count
    }

    var count: Int { _buffer.count }
    var isEmpty: Bool { Builtin.equal(_buffer.count, 0) }
    var startIndex: Int { 0 }
    var endIndex: Int { _buffer.count }

    var first: Element? {
        if isEmpty { return nil }
        return .some(self[0])
    }

    var last: Element? {
        if isEmpty { return nil }
        return .some(self[Builtin.subtract(_buffer.count, 1)])
    }

    subscript(index: Int) -> Element {
        get {
            if Builtin.less(index, 0) || Builtin.lessOrEqual(_buffer.count, index) {
                _outOfBounds(index, count: _buffer.count)
            }
            return Builtin.load(Builtin.advance(_buffer.elements, index))
        }
        unsafeMutableAddress {
            if Builtin.less(index, 0) || Builtin.lessOrEqual(_buffer.count, index) {
                _outOfBounds(index, count: _buffer.count)
            }
            if Builtin.isUnique(&_buffer) {} else { _buffer = _buffer.copy() }
            return Builtin.advance(_buffer.elements, index)
        }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get {
            _checkBounds(bounds)
            return ArraySlice<Element>(
                _base: self, _shift: 0, startIndex: bounds.lowerBound, endIndex: bounds.upperBound)
        }
        set { _replace(bounds.lowerBound, bounds.upperBound, with: Array<Element>(newValue)) }
    }

    func makeIterator() -> IndexingIterator<[Element]> {
        IndexingIterator<[Element]>(_elements: self, _position: 0)
    }

    func _next(_ position: inout Int) -> Element? {
        let offset: Int = position
        guard Builtin.less(offset, _buffer.count) else { return nil }
        position = Builtin.add(offset, 1)
        return .some(Builtin.load(Builtin.advance(_buffer.elements, offset)))
    }

    mutating func reserveCapacity(_ minimumCapacity: Int) {
        if Builtin.isUnique(&_buffer) {} else { _buffer = _buffer.copy() }
        if Builtin.less(_buffer.capacity, minimumCapacity) { _buffer.grow(to: minimumCapacity) }
    }

    mutating func append(_ element: Element) {
        let offset: Int = _buffer.count
        reserveCapacity(Builtin.add(offset, 1))
        Builtin.initialize(Builtin.advance(_buffer.elements, offset), element)
        _buffer.count = Builtin.add(offset, 1)
    }

    mutating func append<S: Sequence>(contentsOf elements: S) where S.Element == Element {
        for element in elements { append(element) }
    }

    mutating func insert(_ element: Element, at index: Int) {
        if index < 0 || index > count { _outOfBounds(index, count: count) }
        reserveCapacity(count + 1)
        let slot: _Pointer<Element> = Builtin.advance(_buffer.elements, index)
        Builtin.move(Builtin.advance(slot, 1), slot, count - index)
        Builtin.initialize(slot, element)
        _buffer.count = count + 1
    }

    @discardableResult
    mutating func remove(at index: Int) -> Element {
        if index < 0 || index >= count { _outOfBounds(index, count: count) }
        reserveCapacity(0)
        let slot: _Pointer<Element> = Builtin.advance(_buffer.elements, index)
        let element: Element = Builtin.take(slot)
        _buffer.count = count - 1
        Builtin.move(slot, Builtin.advance(slot, 1), count - index)
        return element
    }

    @discardableResult
    mutating func removeLast() -> Element {
        if isEmpty { _emptyCollection() }
        return remove(at: count - 1)
    }

    mutating func popLast() -> Element? {
        if isEmpty { return nil }
        return .some(remove(at: count - 1))
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
    where C.Element == Element {
        _replace(subrange.lowerBound, subrange.upperBound, with: Array<Element>(newElements))
    }

    mutating func _replace(_ start: Int, _ end: Int, with replacement: [Element]) {
        if start < 0 || end > count { _outOfBounds() }
        let newCount: Int = count - (end - start) + replacement.count
        reserveCapacity(newCount)
        let elements: _Pointer<Element> = _buffer.elements
        for offset in start..<end { _ = Builtin.take(Builtin.advance(elements, offset)) }
        let tail: _Pointer<Element> = Builtin.advance(elements, end)
        Builtin.move(Builtin.advance(elements, start + replacement.count), tail, count - end)
        for offset in 0..<replacement.count {
            Builtin.initialize(Builtin.advance(elements, start + offset), replacement[offset])
        }
        _buffer.count = newCount
    }

    static func + (lhs: [Element], rhs: [Element]) -> [Element] {
        var result: [Element] = lhs
        result += rhs
        return result
    }

    static func += (lhs: inout [Element], rhs: [Element]) {
        for element in rhs { lhs.append(element) }
    }
}

func _outOfBounds(_ index: Int, count: Int) -> Never {
    _trap("index " + index.description + " is out of range for an array of " + count.description)
}

extension Array: Sendable where Element: Sendable {}

extension Array: Equatable where Element: Equatable {
    static func == (lhs: [Element], rhs: [Element]) -> Bool {
        // Swift takes one buffer to equal itself, even if it holds a NaN.
        if Builtin.equal(lhs._buffer.elements, rhs._buffer.elements) { return true }
        guard lhs.count == rhs.count else { return false }
        var offset: Int = 0
        while offset < lhs.count {
            guard lhs[offset] == rhs[offset] else { return false }
            offset += 1
        }
        return true
    }
}

extension Array: Hashable where Element: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(count)
        for element in self { hasher.combine(element) }
    }
}

extension Array: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _listed }
    var debugDescription: String { _listed }
}
