// The float types. Swift rounds each one's pi toward zero.

@_primitive(f64)
struct Double: _PrimitiveFloat {
    typealias IntegerLiteralType = Double
    typealias FloatLiteralType = Double
    typealias Magnitude = Double
    typealias Stride = Double
    typealias Exponent = Int

    init(integerLiteral value: Double) { self = value }
    init(floatLiteral value: Double) { self = value }
    init(bitPattern: UInt64) { self = Builtin.reinterpret(bitPattern) }

    var bitPattern: UInt64 { Builtin.reinterpret(self) }
    var significandBitPattern: UInt64 { bitPattern & (1 << Double.significandBitCount - 1) }

    static var pi: Double { 0x1.921fb54442d18p1 }
    static var ulpOfOne: Double { 0x1p-52 }
    static var greatestFiniteMagnitude: Double { 0x1.fffffffffffffp1023 }
    static var leastNormalMagnitude: Double { 0x1p-1022 }
}

@_primitive(f32)
struct Float: _PrimitiveFloat {
    typealias IntegerLiteralType = Float
    typealias FloatLiteralType = Float
    typealias Magnitude = Float
    typealias Stride = Float
    typealias Exponent = Int

    init(integerLiteral value: Float) { self = value }
    init(floatLiteral value: Float) { self = value }
    init(bitPattern: UInt32) { self = Builtin.reinterpret(bitPattern) }

    var bitPattern: UInt32 { Builtin.reinterpret(self) }
    var significandBitPattern: UInt32 { bitPattern & (1 << Float.significandBitCount - 1) }

    static var pi: Float { 0x1.921fb4p1 }
    static var ulpOfOne: Float { 0x1p-23 }
    static var greatestFiniteMagnitude: Float { 0x1.fffffep127 }
    static var leastNormalMagnitude: Float { 0x1p-126 }
}

@_primitive(f16)
struct Float16: _PrimitiveFloat {
    typealias IntegerLiteralType = Float16
    typealias FloatLiteralType = Float16
    typealias Magnitude = Float16
    typealias Stride = Float16
    typealias Exponent = Int

    init(integerLiteral value: Float16) { self = value }
    init(floatLiteral value: Float16) { self = value }
    init(bitPattern: UInt16) { self = Builtin.reinterpret(bitPattern) }

    var bitPattern: UInt16 { Builtin.reinterpret(self) }
    var significandBitPattern: UInt16 { bitPattern & (1 << Float16.significandBitCount - 1) }

    static var pi: Float16 { 0x1.92p1 }
    static var ulpOfOne: Float16 { 0x1p-10 }
    static var greatestFiniteMagnitude: Float16 { 0x1.ffcp15 }
    static var leastNormalMagnitude: Float16 { 0x1p-14 }
}

typealias Float32 = Float
typealias Float64 = Double
typealias CFloat = Float
typealias CDouble = Double
