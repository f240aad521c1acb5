// Foundation's other value types. They are declared for checking and layout, and do not run.

struct URL: _DeclaredValue {
    init?(string: String)
    init(fileURLWithPath path: String)

    var absoluteString: String { get }
    var path: String { get }
    var lastPathComponent: String { get }
    var pathExtension: String { get }
    var scheme: String? { get }
    var host: String? { get }
    var port: Int? { get }

    func appendingPathComponent(_ pathComponent: String) -> URL
}

struct Decimal: _DeclaredValue, _DeclaredOrder, SignedNumeric, ExpressibleByFloatLiteral {
    typealias IntegerLiteralType = Int
    typealias FloatLiteralType = Double
    typealias Magnitude = Decimal

    init(_ value: Int)
    init(_ value: Double)
    init?(string: String)
    init?<T: BinaryInteger>(exactly source: T)
    init(integerLiteral value: Int)
    init(floatLiteral value: Double)

    var magnitude: Decimal { get }

    static func + (lhs: Decimal, rhs: Decimal) -> Decimal
    static func - (lhs: Decimal, rhs: Decimal) -> Decimal
    static func * (lhs: Decimal, rhs: Decimal) -> Decimal
    static func / (lhs: Decimal, rhs: Decimal) -> Decimal
    static func *= (lhs: inout Decimal, rhs: Decimal)
    static func /= (lhs: inout Decimal, rhs: Decimal)
}

struct DateInterval: _DeclaredValue, _DeclaredOrder {
    init(start: Date, end: Date)
    init(start: Date, duration: TimeInterval)

    var start: Date { get set }
    var end: Date { get set }
    var duration: TimeInterval { get set }
}

struct Calendar: _DeclaredValue {
    static var current: Calendar { get }
}

struct TimeZone: _DeclaredValue {
    static var current: TimeZone { get }
}

struct Locale: _DeclaredValue {
    static var current: Locale { get }
}

struct DateComponents: _DeclaredValue {}
struct IndexSet: _DeclaredValue {}
struct NSRange: _DeclaredValue {}
struct PersonNameComponents: _DeclaredValue {}
struct URLComponents: _DeclaredValue {}
struct IndexPath: _DeclaredValue, _DeclaredOrder {}

struct Measurement<UnitType: Unit>: _DeclaredValue, _DeclaredOrder {
    init(value: Double, unit: UnitType)

    var value: Double { get set }
    var unit: UnitType { get }
}

class Unit: @unchecked Sendable {}
class Dimension: Unit {}
final class UnitDuration: Dimension {}
final class UnitLength: Dimension {}
final class UnitMass: Dimension {}
final class UnitTemperature: Dimension {}

extension FloatingPointRoundingRule: Codable {
    init(from decoder: any Decoder) throws
    func encode(to encoder: any Encoder) throws
}
