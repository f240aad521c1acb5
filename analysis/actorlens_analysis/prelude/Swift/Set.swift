// Sets.

struct Set<Element: Hashable>: Collection, SetAlgebra, Hashable, CustomStringConvertible,
    CustomDebugStringConvertible
{
    typealias Index = _HashIndex
    typealias Iterator = IndexingIterator<[Element]>
    typealias SubSequence = Slice<Set<Element>>
    typealias Indices = DefaultIndices<Set<Element>>
    typealias ArrayLiteralElement = Element

    var _members: [Element: Bool]

    init() { _members = Dictionary<Element, Bool>() }
    init(minimumCapacity: Int) { self.init() }
    @_disfavoredOverload
    init(arrayLiteral elements: Element...) { self.init(elements) }

    init<S: Sequence>(_ elements: S) where S.Element == Element {
        self.init()
        formUnion(elements)
    }

    var count: Int { _members.count }
    var isEmpty: Bool { _members.isEmpty }
    var startIndex: _HashIndex { _members.startIndex }
    var endIndex: _HashIndex { _members.endIndex }
    var description: String { _listed }
    var debugDescription: String { "Set(" + _listed + ")" }

    subscript(position: _HashIndex) -> Element { _members._table.keys[position._entry] }

    func index(after i: _HashIndex) -> _HashIndex { _members.index(after: i) }
    func makeIterator() -> IndexingIterator<[Element]> { _members._table.keys.makeIterator() }
    func contains(_ member: Element) -> Bool { _members._find(member) >= 0 }
    func firstIndex(of member: Element) -> _HashIndex? { _members.index(forKey: member) }

    @discardableResult
    mutating func insert(_ newMember: Element) -> (inserted: Bool, memberAfterInsert: Element) {
        let entry: Int = _members._find(newMember)
        if entry >= 0 { return (false, _members._table.keys[entry]) }
        _members._set(true, for: newMember)
        return (true, newMember)
    }

    @discardableResult
    mutating func update(with newMember: Element) -> Element? {
        let previous: Element? = remove(newMember)
        _members._set(true, for: newMember)
        return previous
    }

    @discardableResult
    mutating func remove(_ member: Element) -> Element? {
        guard let position = _members.index(forKey: member) else { return nil }
        return .some(remove(at: position))
    }

    @discardableResult
    mutating func remove(at position: _HashIndex) -> Element { _members.remove(at: position).key }

    @discardableResult
    mutating func removeFirst() -> Element {
        if isEmpty { _emptyCollection() }
        return remove(at: startIndex)
    }

    mutating func popFirst() -> Element? {
        if isEmpty { return nil }
        return .some(remove(at: startIndex))
    }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) { self = Set<Element>() }
    mutating func reserveCapacity(_ minimumCapacity: Int) {}

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Set<Element> {
        var kept = Set<Element>()
        for member in self {
            if try isIncluded(member) { kept.insert(member) }
        }
        return kept
    }

    mutating func formUnion<S: Sequence>(_ other: S) where S.Element == Element {
        for member in other { insert(member) }
    }

    mutating func subtract<S: Sequence>(_ other: S) where S.Element == Element {
        for member in other { remove(member) }
    }

    mutating func formIntersection<S: Sequence>(_ other: S) where S.Element == Element {
        self = intersection(other)
    }

    mutating func formSymmetricDifference<S: Sequence>(_ other: S) where S.Element == Element {
        for member in Set<Element>(other) {
            if remove(member) == nil { insert(member) }
        }
    }

    func union<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.formUnion(other)
        return result
    }

    func subtracting<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.subtract(other)
        return result
    }

    func intersection<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result = Set<Element>()
        for member in other {
            if let position = firstIndex(of: member) { result.insert(self[position]) }
        }
        return result
    }

    func symmetricDifference<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.formSymmetricDifference(other)
        return result
    }

    func isSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        other.allSatisfy { self.contains($0) }
    }

    func isSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        intersection(other).count == count
    }

    func isStrictSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        Set<Element>(other).isStrictSubset(of: self)
    }

    func isStrictSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        let members = Set<Element>(other)
        return members.count > count && members.isSuperset(of: self)
    }

    func isDisjoint<S: Sequence>(with other: S) -> Bool where S.Element == Element {
        !other.contains(where: { self.contains($0) })
    }

    static func == (lhs: Set<Element>, rhs: Set<Element>) -> Bool { lhs._members == rhs._members }
    func hash(into hasher: inout Hasher) { _members.hash(into: &hasher) }
}

extension Set: Sendable where Element: Sendable {}
