// Equality, order and identity.

protocol Equatable {
    static func == (lhs: Self, rhs: Self) -> Bool
}

extension Equatable {
    static func != (lhs: Self, rhs: Self) -> Bool { Builtin.xor(lhs == rhs, true) }
}

/// Derived conformances compare through this, so that a user's overload of `==` cannot interfere.
func _areEqual<T: Equatable>(_ a: T, _ b: T) -> Bool { a == b }

func ~= <T: Equatable>(pattern: T, value: T) -> Bool { pattern == value }

protocol Comparable: Equatable {
    static func < (lhs: Self, rhs: Self) -> Bool
    static func <= (lhs: Self, rhs: Self) -> Bool
    static func > (lhs: Self, rhs: Self) -> Bool
    static func >= (lhs: Self, rhs: Self) -> Bool
}

extension Comparable {
    static func <= (lhs: Self, rhs: Self) -> Bool { !(rhs < lhs) }
    static func > (lhs: Self, rhs: Self) -> Bool { rhs < lhs }
    static func >= (lhs: Self, rhs: Self) -> Bool { !(lhs < rhs) }
}

// Of two equal values `min` gives the first and `max` the second.
func min<T: Comparable>(_ x: T, _ y: T) -> T { y < x ? y : x }
func max<T: Comparable>(_ x: T, _ y: T) -> T { y >= x ? y : x }

func min<T: Comparable>(_ x: T, _ y: T, _ z: T, _ rest: T...) -> T {
    var least: T = min(min(x, y), z)
    for value in rest { least = min(least, value) }
    return least
}

func max<T: Comparable>(_ x: T, _ y: T, _ z: T, _ rest: T...) -> T {
    var greatest: T = max(max(x, y), z)
    for value in rest { greatest = max(greatest, value) }
    return greatest
}

protocol Identifiable<ID> {
    associatedtype ID: Hashable
    var id: ID { get }
}

extension Identifiable where Self: AnyObject {
    var id: ObjectIdentifier { ObjectIdentifier(_address: Builtin.identity(self)) }
}

struct ObjectIdentifier: Hashable, Comparable, Sendable {
    let _pointer: _Pointer<UInt8>

    init(_address address: UInt) { _pointer = Builtin.reinterpret(address) }
    init(_ object: AnyObject) { self.init(_address: Builtin.identity(object)) }
    init(_ type: Any.Type) { self.init(_address: Builtin.identity(type)) }

    static func == (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool {
        Builtin.equal(lhs._pointer, rhs._pointer)
    }

    static func < (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool {
        Builtin.less(lhs._pointer, rhs._pointer)
    }

    func hash(into hasher: inout Hasher) { hasher._mix(Builtin.reinterpret(_pointer)) }
}

func === (lhs: AnyObject?, rhs: AnyObject?) -> Bool {
    guard let left = lhs else { return rhs == nil }
    guard let right = rhs else { return false }
    return Builtin.identity(left) == Builtin.identity(right)
}

func !== (lhs: AnyObject?, rhs: AnyObject?) -> Bool { !(lhs === rhs) }

func == (lhs: Any.Type?, rhs: Any.Type?) -> Bool {
    guard let left = lhs else { return rhs == nil }
    guard let right = rhs else { return false }
    return Builtin.identity(left) == Builtin.identity(right)
}

func != (lhs: Any.Type?, rhs: Any.Type?) -> Bool { !(lhs == rhs) }
