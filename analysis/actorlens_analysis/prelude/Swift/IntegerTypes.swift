// The integer types. Their operations are those of the protocols that they conform to.

@_primitive(i64)
struct Int: FixedWidthInteger, SignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = Int
    typealias Magnitude = UInt
    typealias Stride = Int

    init(integerLiteral value: Int) { self = value }
    init(bitPattern: UInt) { self = Builtin.convert(bitPattern) }
}

@_primitive(u64)
struct UInt: FixedWidthInteger, UnsignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = UInt
    typealias Magnitude = UInt
    typealias Stride = Int

    init(integerLiteral value: UInt) { self = value }
    init(bitPattern: Int) { self = Builtin.convert(bitPattern) }
}

@_primitive(i8)
struct Int8: FixedWidthInteger, SignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = Int8
    typealias Magnitude = UInt8
    typealias Stride = Int

    init(integerLiteral value: Int8) { self = value }
    init(bitPattern: UInt8) { self = Builtin.convert(bitPattern) }
}

@_primitive(u8)
struct UInt8: FixedWidthInteger, UnsignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = UInt8
    typealias Magnitude = UInt8
    typealias Stride = Int

    init(integerLiteral value: UInt8) { self = value }
    init(bitPattern: Int8) { self = Builtin.convert(bitPattern) }
}

@_primitive(i16)
struct Int16: FixedWidthInteger, SignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = Int16
    typealias Magnitude = UInt16
    typealias Stride = Int

    init(integerLiteral value: Int16) { self = value }
    init(bitPattern: UInt16) { self = Builtin.convert(bitPattern) }
}

@_primitive(u16)
struct UInt16: FixedWidthInteger, UnsignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = UInt16
    typealias Magnitude = UInt16
    typealias Stride = Int

    init(integerLiteral value: UInt16) { self = value }
    init(bitPattern: Int16) { self = Builtin.convert(bitPattern) }
}

@_primitive(i32)
struct Int32: FixedWidthInteger, SignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = Int32
    typealias Magnitude = UInt32
    typealias Stride = Int

    init(integerLiteral value: Int32) { self = value }
    init(bitPattern: UInt32) { self = Builtin.convert(bitPattern) }
}

@_primitive(u32)
struct UInt32: FixedWidthInteger, UnsignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = UInt32
    typealias Magnitude = UInt32
    typealias Stride = Int

    init(integerLiteral value: UInt32) { self = value }
    init(bitPattern: Int32) { self = Builtin.convert(bitPattern) }
}

@_primitive(i64)
struct Int64: FixedWidthInteger, SignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = Int64
    typealias Magnitude = UInt64
    typealias Stride = Int

    init(integerLiteral value: Int64) { self = value }
    init(bitPattern: UInt64) { self = Builtin.convert(bitPattern) }
}

@_primitive(u64)
struct UInt64: FixedWidthInteger, UnsignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = UInt64
    typealias Magnitude = UInt64
    typealias Stride = Int

    init(integerLiteral value: UInt64) { self = value }
    init(bitPattern: Int64) { self = Builtin.convert(bitPattern) }
}

@_primitive(i128)
struct Int128: FixedWidthInteger, SignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = Int128
    typealias Magnitude = UInt128
    typealias Stride = Int

    init(integerLiteral value: Int128) { self = value }
    init(bitPattern: UInt128) { self = Builtin.convert(bitPattern) }
}

@_primitive(u128)
struct UInt128: FixedWidthInteger, UnsignedInteger, _CodableInteger, Sendable {
    typealias IntegerLiteralType = UInt128
    typealias Magnitude = UInt128
    typealias Stride = Int

    init(integerLiteral value: UInt128) { self = value }
    init(bitPattern: Int128) { self = Builtin.convert(bitPattern) }
}

typealias CChar = Int8
typealias CSignedChar = Int8
typealias CUnsignedChar = UInt8
typealias CShort = Int16
typealias CUnsignedShort = UInt16
typealias CInt = Int32
typealias CUnsignedInt = UInt32
typealias CLong = Int
typealias CUnsignedLong = UInt
typealias CLongLong = Int64
typealias CUnsignedLongLong = UInt64
