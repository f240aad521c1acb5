// The fewest removals and insertions that turn one collection into another.

/// In the order in which they can be made: removals from the end, then insertions from the start.
struct CollectionDifference<ChangeElement>: Collection {
    typealias Element = Change
    typealias Index = Int
    typealias Indices = DefaultIndices<CollectionDifference<ChangeElement>>
    typealias Iterator = IndexingIterator<CollectionDifference<ChangeElement>>
    typealias SubSequence = Slice<CollectionDifference<ChangeElement>>

    let insertions: [Change]
    let removals: [Change]

    init(_insertions insertions: [Change], removals: [Change]) {
        self.insertions = insertions
        self.removals = removals
    }

    var startIndex: Int { 0 }
    var endIndex: Int { insertions.count + removals.count }

    func index(after i: Int) -> Int { i + 1 }

    subscript(position: Int) -> Change {
        let past: Int = position - removals.count
        return past < 0 ? removals[-past - 1] : insertions[past]
    }
}

extension CollectionDifference: Sendable where ChangeElement: Sendable {}

extension CollectionDifference: Encodable, Decodable where ChangeElement: Codable {
    init(from decoder: any Decoder) throws
    func encode(to encoder: any Encoder) throws
}

extension CollectionDifference {
    enum Change {
        case insert(offset: Int, element: ChangeElement, associatedWith: Int?)
        case remove(offset: Int, element: ChangeElement, associatedWith: Int?)
    }
}

extension CollectionDifference.Change: Sendable where ChangeElement: Sendable {}

extension CollectionDifference.Change: Encodable, Decodable where ChangeElement: Codable {
    init(from decoder: any Decoder) throws
    func encode(to encoder: any Encoder) throws
}

extension BidirectionalCollection {
    /// Myers's algorithm. Each round records how far along `old` each diagonal has come.
    func difference<C: BidirectionalCollection>(
        from other: C, by areEquivalent: (Element, Element) -> Bool
    ) -> CollectionDifference<Element> where C.Element == Element {
        let old = Array<Element>(other)
        let new = Array<Element>(self)
        var rounds: [[Int]] = []
        var slot: Int = 0
        search: while true {
            var reached: [Int] = []
            for each in 0...rounds.count {
                var x: Int = 0
                if let last = rounds.last {
                    x = _inserts(each, last) ? last[each] : last[each - 1] + 1
                }
                let diagonal: Int = each * 2 - rounds.count
                while x < old.count && x - diagonal < new.count
                    && areEquivalent(old[x], new[x - diagonal])
                {
                    x += 1
                }
                slot = each
                if x >= old.count && x - diagonal >= new.count { break search }
                reached.append(x)
            }
            rounds.append(reached)
        }
        var insertions: [CollectionDifference<Element>.Change] = []
        var removals: [CollectionDifference<Element>.Change] = []
        while let last = rounds.popLast() {
            if _inserts(slot, last) {
                let y: Int = last[slot] - (slot * 2 - rounds.count)
                insertions.append(.insert(offset: y, element: new[y], associatedWith: nil))
            } else {
                slot -= 1
                let x: Int = last[slot]
                removals.append(.remove(offset: x, element: old[x], associatedWith: nil))
            }
        }
        return CollectionDifference<Element>(
            _insertions: insertions.reversed(), removals: removals.reversed())
    }
}

/// Whether a diagonal is best reached from the last round by an insertion.
func _inserts(_ slot: Int, _ last: [Int]) -> Bool {
    slot == 0 || (slot < last.count && last[slot - 1] < last[slot])
}

extension BidirectionalCollection where Element: Equatable {
    func difference<C: BidirectionalCollection>(from other: C) -> CollectionDifference<Element>
    where C.Element == Element {
        difference(from: other, by: { $0 == $1 })
    }
}

extension RangeReplaceableCollection {
    func applying(_ difference: CollectionDifference<Element>) -> Self? {
        var elements = Array<Element>(self)
        for change in difference {
            switch change {
            case .remove(let offset, _, _):
                guard offset < elements.count else { return nil }
                elements.remove(at: offset)
            case .insert(let offset, let element, _):
                guard offset <= elements.count else { return nil }
                elements.insert(element, at: offset)
            }
        }
        return Self(elements)
    }
}
