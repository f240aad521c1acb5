// Amounts with a unit. The factors are those of Foundation on Linux, which rounds some of them.

class Unit: Hashable, @unchecked Sendable {
    let symbol: String

    init(symbol: String) { self.symbol = symbol }

    func hash(into hasher: inout Hasher) { symbol.hash(into: &hasher) }
    static func == (lhs: Unit, rhs: Unit) -> Bool { lhs.symbol == rhs.symbol }
}

class Dimension: Unit {
    let _scale: Double
    let _offset: Double

    init(_symbol symbol: String, scale: Double, offset: Double = 0) {
        _scale = scale
        _offset = offset
        super.init(symbol: symbol)
    }

    var _base: Dimension { _unsupported("a unit of this kind") }
}

struct Measurement<UnitType: Unit>: _DeclaredValue, Comparable {
    let unit: UnitType
    var value: Double

    init(value: Double, unit: UnitType) {
        self.unit = unit
        self.value = value
    }

    var description: String { "\(value) \(unit.symbol)" }

    var _inBase: Measurement<UnitType> {
        guard let dimension = unit as? Dimension else {
            _unsupported("mixing units of no dimension")
        }
        let size: Double = value * dimension._scale + dimension._offset
        return Measurement<UnitType>(value: size, unit: dimension._base as! UnitType)
    }

    /// Two different units meet in their base unit.
    static func _alike(_ a: Self, _ b: Self) -> (Double, Double, UnitType) {
        a.unit == b.unit
            ? (a.value, b.value, a.unit) : (a._inBase.value, b._inBase.value, a._inBase.unit)
    }

    static func == (lhs: Self, rhs: Self) -> Bool { _alike(lhs, rhs).0 == _alike(lhs, rhs).1 }
    static func < (lhs: Self, rhs: Self) -> Bool { _alike(lhs, rhs).0 < _alike(lhs, rhs).1 }
    static func - (lhs: Self, rhs: Self) -> Self {
        let (a, b, unit) = _alike(lhs, rhs)
        return Self(value: a - b, unit: unit)
    }

    static func + (lhs: Self, rhs: Self) -> Self {
        let (a, b, unit) = _alike(lhs, rhs)
        return Self(value: a + b, unit: unit)
    }

    static func * (lhs: Self, rhs: Double) -> Self { Self(value: lhs.value * rhs, unit: lhs.unit) }
    static func * (lhs: Double, rhs: Self) -> Self { rhs * lhs }
    static func / (lhs: Self, rhs: Double) -> Self { Self(value: lhs.value / rhs, unit: lhs.unit) }
}

extension Measurement where UnitType: Dimension {
    func converted(to otherUnit: UnitType) -> Measurement<UnitType> {
        let target = otherUnit as! Dimension
        let size: Double = (_inBase.value - target._offset) / target._scale
        return Measurement<UnitType>(value: unit == otherUnit ? value : size, unit: otherUnit)
    }
}

final class UnitLength: Dimension {
    static let meters = UnitLength(_symbol: "m", scale: 1)
    static let kilometers = UnitLength(_symbol: "km", scale: 1000)
    static let centimeters = UnitLength(_symbol: "cm", scale: 0.01)
    static let millimeters = UnitLength(_symbol: "mm", scale: 0.001)
    static let inches = UnitLength(_symbol: "in", scale: 0.0254)
    static let feet = UnitLength(_symbol: "ft", scale: 0.3048)
    static let yards = UnitLength(_symbol: "yd", scale: 0.9144)
    static let miles = UnitLength(_symbol: "mi", scale: 1609.34)
    static let nauticalMiles = UnitLength(_symbol: "NM", scale: 1852)

    override var _base: Dimension { UnitLength.meters }
}

final class UnitMass: Dimension {
    static let kilograms = UnitMass(_symbol: "kg", scale: 1)
    static let grams = UnitMass(_symbol: "g", scale: 0.001)
    static let milligrams = UnitMass(_symbol: "mg", scale: 1e-06)
    static let ounces = UnitMass(_symbol: "oz", scale: 0.0283495)
    static let pounds = UnitMass(_symbol: "lb", scale: 0.453592)
    static let stones = UnitMass(_symbol: "st", scale: 0.157473)
    static let metricTons = UnitMass(_symbol: "t", scale: 1000)

    override var _base: Dimension { UnitMass.kilograms }
}

final class UnitDuration: Dimension {
    static let seconds = UnitDuration(_symbol: "s", scale: 1)
    static let minutes = UnitDuration(_symbol: "m", scale: 60)
    static let hours = UnitDuration(_symbol: "h", scale: 3600)
    static let milliseconds = UnitDuration(_symbol: "ms", scale: 0.001)
    static let microseconds = UnitDuration(_symbol: "µs", scale: 1e-06)
    static let nanoseconds = UnitDuration(_symbol: "ns", scale: 1e-09)

    override var _base: Dimension { UnitDuration.seconds }
}

final class UnitTemperature: Dimension {
    static let kelvin = UnitTemperature(_symbol: "K", scale: 1)
    static let celsius = UnitTemperature(_symbol: "°C", scale: 1, offset: 273.15)
    static let fahrenheit = UnitTemperature(
        _symbol: "°F", scale: 0.55555555555556, offset: 255.37222222222428)

    override var _base: Dimension { UnitTemperature.kelvin }
}

final class UnitSpeed: Dimension {
    static let metersPerSecond = UnitSpeed(_symbol: "m/s", scale: 1)
    static let kilometersPerHour = UnitSpeed(_symbol: "km/h", scale: 0.277778)
    static let milesPerHour = UnitSpeed(_symbol: "mph", scale: 0.44704)
    static let knots = UnitSpeed(_symbol: "kn", scale: 0.514444)

    override var _base: Dimension { UnitSpeed.metersPerSecond }
}

final class UnitVolume: Dimension {
    static let liters = UnitVolume(_symbol: "L", scale: 1)
    static let milliliters = UnitVolume(_symbol: "mL", scale: 0.001)
    static let cubicMeters = UnitVolume(_symbol: "m³", scale: 1000)
    static let teaspoons = UnitVolume(_symbol: "tsp", scale: 0.00492892)
    static let tablespoons = UnitVolume(_symbol: "tbsp", scale: 0.0147868)
    static let cups = UnitVolume(_symbol: "cup", scale: 0.24)
    static let pints = UnitVolume(_symbol: "pt", scale: 0.473176)
    static let gallons = UnitVolume(_symbol: "gal", scale: 3.78541)

    override var _base: Dimension { UnitVolume.liters }
}

final class UnitAngle: Dimension {
    static let degrees = UnitAngle(_symbol: "°", scale: 1)
    static let radians = UnitAngle(_symbol: "rad", scale: 57.29577951308232)

    override var _base: Dimension { UnitAngle.degrees }
}
