// Foundation's other value types. They are declared for checking and layout, and do not run.

struct IndexSet: _DeclaredValue {}
struct PersonNameComponents: _DeclaredValue {}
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
