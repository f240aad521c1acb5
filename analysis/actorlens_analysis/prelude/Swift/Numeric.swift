// What all numbers have in common.

protocol AdditiveArithmetic: Equatable {
    static var zero: Self { get }
    static func + (lhs: Self, rhs: Self) -> Self
    static func - (lhs: Self, rhs: Self) -> Self
    static func += (lhs: inout Self, rhs: Self)
    static func -= (lhs: inout Self, rhs: Self)
}

extension AdditiveArithmetic {
    static func += (lhs: inout Self, rhs: Self) { lhs = lhs + rhs }
    static func -= (lhs: inout Self, rhs: Self) { lhs = lhs - rhs }
    static prefix func + (value: Self) -> Self { value }
}

protocol Numeric: AdditiveArithmetic, ExpressibleByIntegerLiteral {
    associatedtype Magnitude: Comparable, Numeric
    init?<T: BinaryInteger>(exactly source: T)
    var magnitude: Magnitude { get }
    static func * (lhs: Self, rhs: Self) -> Self
    static func *= (lhs: inout Self, rhs: Self)
}

extension AdditiveArithmetic where Self: ExpressibleByIntegerLiteral {
    static var zero: Self { 0 }
}

protocol SignedNumeric: Numeric {
    static prefix func - (value: Self) -> Self
    mutating func negate()
}

extension SignedNumeric {
    static prefix func - (value: Self) -> Self { Self.zero - value }
    mutating func negate() { self = -self }
}

/// Subtracting from zero also clears the sign of a negative zero.
func abs<T: SignedNumeric & Comparable>(_ x: T) -> T {
    let zero: T = T.zero
    return x <= zero ? zero - x : x
}
