// A value that may be absent.

enum Optional<Wrapped>: ExpressibleByNilLiteral {
    case none
    case some(Wrapped)

    init(_ value: Wrapped) { self = .some(value) }
    init(nilLiteral: ()) { self = .none }

    var unsafelyUnwrapped: Wrapped { self! }

    func map<U>(_ transform: (Wrapped) throws -> U) rethrows -> U? {
        guard let value = self else { return nil }
        return .some(try transform(value))
    }

    func flatMap<U>(_ transform: (Wrapped) throws -> U?) rethrows -> U? {
        guard let value = self else { return nil }
        return try transform(value)
    }

    mutating func take() -> Wrapped? {
        let taken: Wrapped? = self
        self = .none
        return taken
    }
}

extension Optional: Sendable where Wrapped: Sendable {}

extension Optional: Equatable where Wrapped: Equatable {
    static func == (lhs: Wrapped?, rhs: Wrapped?) -> Bool {
        guard let left = lhs else { return rhs == nil }
        guard let right = rhs else { return false }
        return left == right
    }
}

extension Optional: Hashable where Wrapped: Hashable {
    func hash(into hasher: inout Hasher) {
        if let value = self { value.hash(into: &hasher) } else { hasher._mix(0) }
    }
}

extension Optional: CustomDebugStringConvertible {
    var debugDescription: String {
        guard let value = self else { return "nil" }
        return "Optional(" + _describe(value, debug: true) + ")"
    }
}

func ?? <T>(optional: T?, fallback: @autoclosure () throws -> T) rethrows -> T {
    if let value = optional { return value }
    return try fallback()
}

func ?? <T>(optional: T?, fallback: @autoclosure () throws -> T?) rethrows -> T? {
    if let value = optional { return .some(value) }
    return try fallback()
}
