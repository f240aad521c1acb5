// A sorted set of integers that are not negative.

struct IndexSet: _DeclaredValue, BidirectionalCollection, ExpressibleByArrayLiteral {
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

    mutating func insert(integersIn range: Range<Int>) { self = union(IndexSet(range)) }
    mutating func remove(integersIn range: Range<Int>) { _members.removeAll { range ~= $0 } }

    func hash(into hasher: inout Hasher) { _members.hash(into: &hasher) }
    static func == (lhs: IndexSet, rhs: IndexSet) -> Bool { lhs._members == rhs._members }
}
