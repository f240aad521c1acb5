import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Currency { static var code: String { get }; static var digits: Int { get } }
extension Currency { static var code: String { "\(self)".uppercased() }; static var digits: Int { 2 } }
enum Eur: Currency {}
enum Jpy: Currency { static let digits = 0 }

struct Money<Unit: Currency>: AdditiveArithmetic, Comparable, Codable, ExpressibleByIntegerLiteral, CustomStringConvertible {
    var minor: Int64
    init(minor: Int64) { self.minor = minor }
    init(integerLiteral value: Int64) { minor = value * Self.scale }
    static var scale: Int64 { repeatElement(10, count: Unit.digits).reduce(1, *) }
    static var zero: Self { 0 }
    static func + (a: Self, b: Self) -> Self { .init(minor: a.minor + b.minor) }
    static func - (a: Self, b: Self) -> Self { .init(minor: a.minor - b.minor) }
    static func < (a: Self, b: Self) -> Bool { a.minor < b.minor }
    static func * <Factor: BinaryFloatingPoint>(a: Self, factor: Factor) -> Self { .init(minor: Int64((Factor(a.minor) * factor).rounded())) }
    func converted<Other>(to _: Other.Type = Other.self, at rate: Double) -> Money<Other> { Money<Other>(minor: minor * Money<Other>.scale) * (rate / Double(Self.scale)) }
    var description: String { String(format: "%.\(Unit.digits)f ", Double(minor) / Double(Self.scale)) + Unit.code }
}

struct Tagged<Tag, Raw>: RawRepresentable { var rawValue: Raw }
extension Tagged: Equatable where Raw: Equatable {}
extension Tagged: Hashable where Raw: Hashable {}
extension Tagged: Codable where Raw == Int {}

struct Line: Codable { let id: Tagged<Line, Int>; let price: Money<Eur> }

extension Sequence {
    func sum<Value: AdditiveArithmetic>(of value: (Element) -> Value) -> Value { reduce(.zero) { $0 + value($1) } }
    func unique<Key: Hashable>(by key: (Element) -> Key) -> [Element] { var seen: Set<Key> = []; return filter { seen.insert(key($0)).inserted } }
}

distributed actor Till {
    distributed func total(_ lines: [Line]) -> Money<Jpy> {
        var total = lines.unique(by: \.id).sum(of: \.price)
        if total > 20 { total -= total * Float(0.1) }
        print(total, max(total, 100), lines.map(\.id), type(of: total))
        return total.converted(at: 161.5)
    }
}
