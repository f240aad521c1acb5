import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Polynomial<Scalar: SignedNumeric>: Equatable, ExpressibleByArrayLiteral {
    private(set) var terms: [Scalar]
    init(_ terms: some Sequence<Scalar>) { self.terms = Array(terms); while self.terms.last == 0 { self.terms.removeLast() } }
    init(arrayLiteral terms: Scalar...) { self.init(terms) }
    subscript(power: Int) -> Scalar { terms.indices ~= power ? terms[power] : .zero }
    func callAsFunction(_ x: Scalar) -> Scalar { terms.reversed().reduce(0) { $0 * x + $1 } }
    var derivative: Self { Self(terms.enumerated().dropFirst().map { Scalar(exactly: $0.offset)! * $0.element }) }
    static prefix func - (p: Self) -> Self { Self(p.terms.map(-)) }
    static func + (a: Self, b: Self) -> Self { Self((0..<max(a.terms.count, b.terms.count)).map { a[$0] + b[$0] }) }
    static func * (a: Self, b: Self) -> Self {
        Self((0..<a.terms.count + b.terms.count).map { power in (0...power).reduce(into: Scalar.zero) { $0 += a[$1] * b[power - $1] } })
    }
}
extension Polynomial where Scalar: FloatingPoint {
    func root(near start: Scalar) -> Scalar? {
        sequence(first: start) { $0 - self($0) / derivative($0) }.prefix(50).first { abs(self($0)) < .ulpOfOne * 8 }
    }
}

struct Fraction: SignedNumeric, Comparable, Codable, CustomStringConvertible {
    let top: Int, bottom: Int
    init(_ top: Int, _ bottom: Int) {
        var (a, b) = (top.magnitude, bottom.magnitude)
        while b != 0 { (a, b) = (b, a % b) }
        (self.top, self.bottom) = (top / Int(a) * bottom.signum(), abs(bottom) / Int(a))
    }
    init(integerLiteral value: Int) { self.init(value, 1) }
    init?<T: BinaryInteger>(exactly source: T) { guard let value = Int(exactly: source) else { return nil }; self.init(value, 1) }
    var magnitude: Fraction { Fraction(abs(top), bottom) }
    var description: String { bottom == 1 ? "\(top)" : "\(top)/\(bottom)" }
    static func < (a: Self, b: Self) -> Bool { a.top * b.bottom < b.top * a.bottom }
    static func + (a: Self, b: Self) -> Self { Self(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom) }
    static func - (a: Self, b: Self) -> Self { a + Self(-b.top, b.bottom) }
    static func * (a: Self, b: Self) -> Self { Self(a.top * b.top, a.bottom * b.bottom) }
    static func *= (a: inout Self, b: Self) { a = a * b }
}

distributed actor Algebra {
    distributed func explore<S: SignedNumeric & Codable & Sendable>(_ terms: [S], at x: S) -> S {
        let p = Polynomial(terms)
        print((p * p + -[1, 2]).terms, p.derivative.terms, p + -p == [])
        return p(x)
    }

    distributed func root(_ terms: [Float], near x: Float) -> Float? { Polynomial(terms).root(near: x) }
}
