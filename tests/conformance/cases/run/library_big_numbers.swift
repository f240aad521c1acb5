import Distributed

struct Fraction: Codable, Hashable, Comparable, SignedNumeric, CustomStringConvertible {
    let top: Int, bottom: Int
    init(_ top: Int, _ bottom: Int) {
        var (a, b) = (abs(top), abs(bottom))
        while b != 0 { (a, b) = (b, a % b) }
        self.top = top / a * bottom.signum()
        self.bottom = abs(bottom) / a
    }
    init(integerLiteral value: Int) { self.init(value, 1) }
    init?<T: BinaryInteger>(exactly source: T) {
        guard let value = Int(exactly: source) else { return nil }
        self.init(value, 1)
    }
    var magnitude: Fraction { Fraction(abs(top), bottom) }
    var description: String { bottom == 1 ? "\(top)" : "\(top)/\(bottom)" }
    static func + (a: Self, b: Self) -> Self {
        Self(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom)
    }
    static func - (a: Self, b: Self) -> Self { a + Self(-b.top, b.bottom) }
    static func * (a: Self, b: Self) -> Self { Self(a.top * b.top, a.bottom * b.bottom) }
    static func *= (a: inout Self, b: Self) { a = a * b }
    static func < (a: Self, b: Self) -> Bool { (a - b).top < 0 }
}

extension Sequence where Element: Numeric {
    var sum: Element { reduce(0, +) }
    var product: Element { reduce(1, *) }
}

distributed actor Arithmetic {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func harmonic(_ n: Int) -> [String] {
        let terms = (1...n).map { Fraction(1, $0) }
        return [terms.sum, -terms.product, abs(terms[1] - 2), terms.max()!].map(
            String.init(describing:))
    }

    distributed func factorial(_ n: UInt64) -> String {
        var limbs: [UInt64] = [1]
        for factor in 2...n {
            var carry: UInt64 = 0
            for i in limbs.indices {
                (carry, limbs[i]) = (limbs[i] * factor + carry).quotientAndRemainder(
                    dividingBy: 1_000_000_000)
            }
            if carry > 0 { limbs.append(carry) }
        }
        return String(
            limbs.reversed().map { String($0 + 1_000_000_000).dropFirst() }.joined().drop {
                $0 == "0"
            })
    }

    distributed func power(_ base: UInt64, _ exponent: UInt64, modulo m: UInt64) -> UInt64 {
        func times(_ a: UInt64, _ b: UInt64) -> UInt64 {
            m.dividingFullWidth(a.multipliedFullWidth(by: b)).remainder
        }
        return String(exponent, radix: 2).reduce(1) {
            $1 == "1" ? times(times($0, $0), base % m) : times($0, $0)
        }
    }
}
