// Standard types that are declared for checking and layout, and do not run.

/// Gives a declared type the conformances that most library values have, none of them runnable.
protocol _DeclaredValue: Hashable, Codable, CustomStringConvertible, Sendable {}

extension _DeclaredValue {
    init(from decoder: any Decoder) throws { _cannotRun(Self.self) }

    var description: String { _cannotRun(Self.self) }

    func encode(to encoder: any Encoder) throws { _cannotRun(Self.self) }
    func hash(into hasher: inout Hasher) { _cannotRun(Self.self) }
    static func == (lhs: Self, rhs: Self) -> Bool { _cannotRun(Self.self) }
}

protocol _DeclaredOrder: Comparable {}

extension _DeclaredOrder {
    static func < (lhs: Self, rhs: Self) -> Bool { _cannotRun(Self.self) }
}

func _cannotRun<T>(_ type: T.Type) -> Never {
    _unsupported("a value of type '" + Builtin.typeName(T.self, qualified: false) + "'")
}

struct Float80: Sendable {}

// Compiled code is given no way to reach memory by its address.
struct OpaquePointer {}
struct UnsafePointer<Pointee> {}
struct UnsafeMutablePointer<Pointee> {}
struct UnsafeRawPointer {}
struct UnsafeMutableRawPointer {}
struct UnsafeBufferPointer<Element> {}
struct UnsafeMutableBufferPointer<Element> {}
struct UnsafeMutableRawBufferPointer {}
