// What sets of any kind share, and option sets.

protocol SetAlgebra<Element>: Equatable, ExpressibleByArrayLiteral {
    associatedtype Element
    associatedtype ArrayLiteralElement = Element
    init()
    var isEmpty: Bool { get }
    func contains(_ member: Element) -> Bool
    func union(_ other: Self) -> Self
    func intersection(_ other: Self) -> Self
    func symmetricDifference(_ other: Self) -> Self
    @discardableResult
    mutating func insert(_ newMember: Element) -> (inserted: Bool, memberAfterInsert: Element)
    @discardableResult
    mutating func remove(_ member: Element) -> Element?
    @discardableResult
    mutating func update(with newMember: Element) -> Element?
    mutating func formUnion(_ other: Self)
    mutating func formIntersection(_ other: Self)
    mutating func formSymmetricDifference(_ other: Self)
}

extension SetAlgebra {
    init<S: Sequence>(_ sequence: S) where S.Element == Element {
        self.init()
        for element in sequence { insert(element) }
    }

    var isEmpty: Bool { self == Self() }

    func isSubset(of other: Self) -> Bool { intersection(other) == self }
    func isSuperset(of other: Self) -> Bool { other.isSubset(of: self) }
    func isStrictSubset(of other: Self) -> Bool { isSubset(of: other) && self != other }
    func isStrictSuperset(of other: Self) -> Bool { other.isStrictSubset(of: self) }
    func isDisjoint(with other: Self) -> Bool { intersection(other).isEmpty }
    func subtracting(_ other: Self) -> Self { intersection(symmetricDifference(other)) }
    mutating func subtract(_ other: Self) { formIntersection(symmetricDifference(other)) }
}

extension SetAlgebra where ArrayLiteralElement == Element {
    init(arrayLiteral elements: Element...) { self.init(elements) }
}

protocol OptionSet: SetAlgebra, RawRepresentable {
    associatedtype Element = Self
    associatedtype ArrayLiteralElement = Self
    init(rawValue: RawValue)
}

extension OptionSet where RawValue: FixedWidthInteger {
    init() { self.init(_bits: 0) }

    init(_bits bits: RawValue) {
        let options: Self = Self(rawValue: bits)
        self = options
    }

    func contains(_ member: Self) -> Bool { rawValue & member.rawValue == member.rawValue }

    func union(_ other: Self) -> Self { Self(_bits: rawValue | other.rawValue) }
    func intersection(_ other: Self) -> Self { Self(_bits: rawValue & other.rawValue) }
    func symmetricDifference(_ other: Self) -> Self { Self(_bits: rawValue ^ other.rawValue) }

    mutating func formUnion(_ other: Self) { self = union(other) }
    mutating func formIntersection(_ other: Self) { self = intersection(other) }
    mutating func formSymmetricDifference(_ other: Self) { self = symmetricDifference(other) }

    @discardableResult
    mutating func insert(_ newMember: Self) -> (inserted: Bool, memberAfterInsert: Self) {
        let isNew: Bool = !contains(newMember)
        formUnion(newMember)
        return (isNew, newMember)
    }

    @discardableResult
    mutating func update(with newMember: Self) -> Self? {
        let previous: Self? = remove(newMember)
        formUnion(newMember)
        return previous
    }

    @discardableResult
    mutating func remove(_ member: Self) -> Self? {
        let removed: Self = intersection(member)
        subtract(member)
        if removed.isEmpty { return nil }
        return removed
    }
}
