// Truth values.

@_primitive(i1)
struct Bool: Hashable, ExpressibleByBooleanLiteral, LosslessStringConvertible, Sendable {
    typealias BooleanLiteralType = Bool

    init() { self = false }
    init(_ value: Bool) { self = value }
    init(booleanLiteral value: Bool) { self = value }

    init?(_ description: String) {
        guard description == "true" || description == "false" else { return nil }
        self = description == "true"
    }

    var description: String { self ? "true" : "false" }

    mutating func toggle() { self = Builtin.xor(self, true) }

    func hash(into hasher: inout Hasher) { hasher._mix(self ? 1 : 0) }

    static prefix func ! (value: Bool) -> Bool { Builtin.xor(value, true) }
    static func == (lhs: Bool, rhs: Bool) -> Bool { Builtin.equal(lhs, rhs) }

    static func && (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool {
        if lhs { return try rhs() }
        return false
    }

    static func || (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool {
        if lhs { return true }
        return try rhs()
    }
}
