// The names that the language itself leans on, and functions that take a value of any type.

typealias Void = ()
typealias AnyClass = AnyObject.Type

@_marker protocol Sendable {}
@_marker protocol Copyable {}
@_marker protocol Escapable {}
@_marker protocol BitwiseCopyable {}

protocol Error: Sendable {}

enum Never: Error, Hashable, Comparable, Identifiable {
    typealias ID = Never

    var id: Never { self }

    static func == (lhs: Never, rhs: Never) -> Bool { true }
    static func < (lhs: Never, rhs: Never) -> Bool { false }
    func hash(into hasher: inout Hasher) {}
}

func type<T>(of value: T) -> T.Type { T.self }

func swap<T>(_ a: inout T, _ b: inout T) {
    let first: T = a
    a = b
    b = first
}

func withExtendedLifetime<T, R>(_ value: T, _ body: () throws -> R) rethrows -> R { try body() }

func withExtendedLifetime<T, R>(_ value: T, _ body: (T) throws -> R) rethrows -> R {
    try body(value)
}

func withoutActuallyEscaping<Closure, R>(
    _ closure: Closure, do body: (Closure) throws -> R
) rethrows -> R {
    try body(closure)
}

func unsafeDowncast<T: AnyObject>(_ object: AnyObject, to type: T.Type) -> T { object as! T }

func isKnownUniquelyReferenced<T: AnyObject>(_ object: inout T) -> Bool {
    Builtin.isUnique(&object)
}

enum MemoryLayout<T> {
    static var size: Int { Builtin.size(T.self) }
    static var stride: Int { Builtin.stride(T.self) }
    static var alignment: Int { Builtin.alignment(T.self) }

    static func size(ofValue value: T) -> Int { Builtin.size(T.self) }
    static func stride(ofValue value: T) -> Int { Builtin.stride(T.self) }
    static func alignment(ofValue value: T) -> Int { Builtin.alignment(T.self) }
}

protocol RawRepresentable<RawValue> {
    associatedtype RawValue
    init?(rawValue: RawValue)
    var rawValue: RawValue { get }
}

extension RawRepresentable where RawValue: Equatable {
    static func == (lhs: Self, rhs: Self) -> Bool { _areEqual(lhs.rawValue, rhs.rawValue) }
}

extension RawRepresentable where RawValue: Hashable, Self: Hashable {
    func hash(into hasher: inout Hasher) { hasher.combine(rawValue) }
}

protocol CaseIterable {
    associatedtype AllCases: Collection = [Self] where AllCases.Element == Self
    static var allCases: AllCases { get }
}

func exchange<T>(_ item: inout T, with newValue: T) -> T {
    let old: T = item
    item = newValue
    return old
}
