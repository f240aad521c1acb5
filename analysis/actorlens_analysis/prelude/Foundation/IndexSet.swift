// A sorted set of integers that are not negative.

struct IndexSet: _DeclaredValue, BidirectionalCollection, SetAlgebra {
    typealias Element = Int
    typealias Index = _HashIndex
    typealias Iterator = IndexingIterator<IndexSet>
    typealias SubSequence = Slice<IndexSet>
    typealias Indices = DefaultIndices<IndexSet>
    typealias ArrayLiteralElement = Int

    var _members: [Int]

    init() { _members = [] }
    init(integer: Int) { self.init([integer]) }
    init(integersIn range: Range<Int>) { self.init(range) }
    init(integersIn range: ClosedRange<Int>) { self.init(range) }
    init(arrayLiteral elements: Int...) { self.init(elements) }
    init<S: Sequence>(_ sequence: S) where S.Element == Int {
        _members = Set<Int>(sequence).sorted()
    }

    var startIndex: _HashIndex { _HashIndex(_entry: 0) }
    var endIndex: _HashIndex { _HashIndex(_entry: _members.count) }
    var description: String { "\(_members.count) indexes" }

    subscript(position: _HashIndex) -> Int { _members[position._entry] }
    func index(after i: _HashIndex) -> _HashIndex { _HashIndex(_entry: i._entry + 1) }
    func index(before i: _HashIndex) -> _HashIndex { _HashIndex(_entry: i._entry - 1) }

    func union(_ other: IndexSet) -> IndexSet { IndexSet(_members + other._members) }
    func intersection(_ other: IndexSet) -> IndexSet {
        IndexSet(Set<Int>(self).intersection(other))
    }
    func subtracting(_ other: IndexSet) -> IndexSet { IndexSet(Set<Int>(self).subtracting(other)) }
    func symmetricDifference(_ other: IndexSet) -> IndexSet {
        IndexSet(Set<Int>(self).symmetricDifference(other))
    }
    func filteredIndexSet(includeInteger: (Int) throws -> Bool) rethrows -> IndexSet {
        IndexSet(try _members.filter(includeInteger))
    }

    var isEmpty: Bool { _members.isEmpty }
    func contains(_ integer: Int) -> Bool { _members.contains(integer) }
    func contains(integersIn range: Range<Int>) -> Bool { range.allSatisfy(_members.contains) }
    func intersects(integersIn range: Range<Int>) -> Bool { _members.contains { range ~= $0 } }
    func count(in range: Range<Int>) -> Int { _members.count { range ~= $0 } }
    func integerGreaterThanOrEqualTo(_ integer: Int) -> Int? { _members.first { $0 >= integer } }
    func integerLessThanOrEqualTo(_ integer: Int) -> Int? { _members.last { $0 <= integer } }
    func integerGreaterThan(_ integer: Int) -> Int? { _members.first { $0 > integer } }
    func integerLessThan(_ integer: Int) -> Int? { _members.last { $0 < integer } }

    @discardableResult
    mutating func insert(_ integer: Int) -> (inserted: Bool, memberAfterInsert: Int) {
        if _members.contains(integer) { return (false, integer) }
        _members.insert(integer, at: _members.count { $0 < integer })
        return (true, integer)
    }

    @discardableResult
    mutating func remove(_ integer: Int) -> Int? {
        _members.firstIndex(of: integer).map { _members.remove(at: $0) }
    }

    @discardableResult
    mutating func update(with integer: Int) -> Int? { insert(integer).inserted ? nil : integer }

    mutating func formUnion(_ other: IndexSet) { self = union(other) }
    mutating func formIntersection(_ other: IndexSet) { self = intersection(other) }
    mutating func formSymmetricDifference(_ other: IndexSet) { self = symmetricDifference(other) }
    mutating func removeAll() { _members = [] }
    mutating func insert(integersIn range: Range<Int>) { self = union(IndexSet(range)) }
    mutating func insert(integersIn range: ClosedRange<Int>) { self = union(IndexSet(range)) }
    mutating func remove(integersIn range: ClosedRange<Int>) { remove(integersIn: Range(range)) }
    mutating func remove(integersIn range: Range<Int>) { _members.removeAll { range ~= $0 } }

    func hash(into hasher: inout Hasher) { _members.hash(into: &hasher) }
    static func == (lhs: IndexSet, rhs: IndexSet) -> Bool { lhs._members == rhs._members }
}

extension IndexSet {
    struct RangeView: _IntegerIndexed {
        typealias Element = Range<Int>
        typealias Index = Int
        typealias Indices = Range<Int>
        typealias Iterator = IndexingIterator<RangeView>
        typealias SubSequence = Slice<RangeView>

        let _runs: [Range<Int>]

        var startIndex: Int { 0 }
        var endIndex: Int { _runs.count }

        subscript(position: Int) -> Range<Int> { _runs[position] }
    }

    var rangeView: RangeView {
        var runs: [Range<Int>] = []
        for member in _members {
            let start: Int = runs.last?.upperBound == member ? runs.removeLast().lowerBound : member
            runs.append(start..<member + 1)
        }
        return RangeView(_runs: runs)
    }
}
