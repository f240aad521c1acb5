// Sorting by a list of comparisons, of which the first that tells two elements apart decides.

protocol SortComparator<Compared> {
    associatedtype Compared
    var order: SortOrder { get set }
    func compare(_ lhs: Compared, _ rhs: Compared) -> ComparisonResult
}

struct KeyPathComparator<Compared>: SortComparator {
    let _compare: (Compared, Compared) -> ComparisonResult
    var order: SortOrder

    init<Value: Comparable>(_ keyPath: KeyPath<Compared, Value>, order: SortOrder = .forward) {
        _compare = { _compareValues($0[keyPath: keyPath], $1[keyPath: keyPath]) }
        self.order = order
    }

    /// Nil comes first.
    init<Value: Comparable>(_ keyPath: KeyPath<Compared, Value?>, order: SortOrder = .forward) {
        _compare = { (a: Compared, b: Compared) -> ComparisonResult in
            let left: Value? = a[keyPath: keyPath]
            let right: Value? = b[keyPath: keyPath]
            if let left, let right { return _compareValues(left, right) }
            return ComparisonResult(_comparing: left == nil ? 0 : 1, right == nil ? 0 : 1)
        }
        self.order = order
    }

    func compare(_ lhs: Compared, _ rhs: Compared) -> ComparisonResult {
        if case .forward = order { return _compare(lhs, rhs) }
        return _compare(rhs, lhs)
    }
}

func _compareValues<T: Comparable>(_ a: T, _ b: T) -> ComparisonResult {
    ComparisonResult(_comparing: a, b)
}

extension Sequence {
    func sorted<C: SortComparator>(using comparator: C) -> [Element] where C.Compared == Element {
        sorted(by: { comparator.compare($0, $1) == .orderedAscending })
    }

    func sorted<S: Sequence>(using comparators: S) -> [Element]
    where S.Element: SortComparator, S.Element.Compared == Element {
        sorted(by: { (a: Element, b: Element) -> Bool in
            for comparator in comparators {
                let order: ComparisonResult = comparator.compare(a, b)
                if order != .orderedSame { return order == .orderedAscending }
            }
            return false
        })
    }
}

extension Array {
    mutating func sort<C: SortComparator>(using comparator: C) where C.Compared == Element {
        self = sorted(using: comparator)
    }

    mutating func sort<S: Sequence>(using comparators: S)
    where S.Element: SortComparator, S.Element.Compared == Element {
        self = sorted(using: comparators)
    }
}
