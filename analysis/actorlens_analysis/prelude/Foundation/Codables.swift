// Foundation's rarer `Codable` types. They are declared for checking and layout, and do not run.

enum ComparisonResult: Int, Codable, Sendable {
    case orderedAscending = -1
    case orderedSame
    case orderedDescending
}

enum SortOrder: _DeclaredValue {
    case forward
    case reverse
}

struct AffineTransform: _DeclaredValue {}
struct Morphology: _DeclaredValue {}

typealias NSPoint = CGPoint
typealias NSRect = CGRect
typealias NSSize = CGSize

extension Calendar {
    struct RecurrenceRule: _DeclaredValue {}
    struct RepeatedTimePolicy: _DeclaredValue {}
}

extension Date {
    struct FormatStyle: _DeclaredValue {}
    struct ISO8601FormatStyle: _DeclaredValue {}
    struct RelativeFormatStyle: _DeclaredValue {}
}

extension Decimal {
    struct FormatStyle: _DeclaredValue {}
}

extension Duration {
    struct TimeFormatStyle: _DeclaredValue {}
    struct UnitsFormatStyle: _DeclaredValue {}
}

extension Locale {
    struct Collation: _DeclaredValue {}
    struct Components: _DeclaredValue {}
    struct Currency: _DeclaredValue {}
    struct HourCycle: _DeclaredValue {}
    struct Language: _DeclaredValue {
        struct Components: _DeclaredValue {}
    }
    struct LanguageCode: _DeclaredValue {}
    struct MeasurementSystem: _DeclaredValue {}
    struct NumberingSystem: _DeclaredValue {}
    struct Region: _DeclaredValue {}
    struct Script: _DeclaredValue {}
    struct Subdivision: _DeclaredValue {}
    struct Variant: _DeclaredValue {}
    struct Weekday: _DeclaredValue {}
}

extension String {
    struct Comparator: _DeclaredValue {}
    struct StandardComparator: _DeclaredValue {}
}

final class UnitAcceleration: Dimension {}
final class UnitArea: Dimension {}
final class UnitConcentrationMass: Dimension {}
final class UnitDispersion: Dimension {}
final class UnitElectricCharge: Dimension {}
final class UnitElectricCurrent: Dimension {}
final class UnitElectricPotentialDifference: Dimension {}
final class UnitElectricResistance: Dimension {}
final class UnitEnergy: Dimension {}
final class UnitFrequency: Dimension {}
final class UnitFuelEfficiency: Dimension {}
final class UnitIlluminance: Dimension {}
final class UnitInformationStorage: Dimension {}
final class UnitPower: Dimension {}
final class UnitPressure: Dimension {}
