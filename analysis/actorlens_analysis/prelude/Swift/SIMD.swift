// Vectors. They are declared for checking and layout, and do not run.

protocol SIMDScalar {}

extension Int: SIMDScalar {}
extension Int8: SIMDScalar {}
extension Int16: SIMDScalar {}
extension Int32: SIMDScalar {}
extension Int64: SIMDScalar {}
extension UInt: SIMDScalar {}
extension UInt8: SIMDScalar {}
extension UInt16: SIMDScalar {}
extension UInt32: SIMDScalar {}
extension UInt64: SIMDScalar {}
extension Float16: SIMDScalar {}
extension Float: SIMDScalar {}
extension Double: SIMDScalar {}

protocol SIMD<Scalar>: Codable, Hashable, CustomStringConvertible, ExpressibleByArrayLiteral {
    associatedtype Scalar: Codable, Hashable
}

extension SIMD {
    init()
    init(repeating value: Scalar)
    init(arrayLiteral scalars: Scalar...)
    init(from decoder: any Decoder) throws

    var description: String { get }
    subscript(index: Int) -> Scalar { get set }

    func encode(to encoder: any Encoder) throws
    func hash(into hasher: inout Hasher)
    static func == (lhs: Self, rhs: Self) -> Bool
}

struct SIMD2<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar

    init(_ x: Scalar, _ y: Scalar)
    init(x: Scalar, y: Scalar)

    var x: Scalar { get set }
    var y: Scalar { get set }
}

struct SIMD3<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar

    init(_ x: Scalar, _ y: Scalar, _ z: Scalar)
    init(x: Scalar, y: Scalar, z: Scalar)

    var x: Scalar { get set }
    var y: Scalar { get set }
    var z: Scalar { get set }
}

struct SIMD4<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar

    init(_ x: Scalar, _ y: Scalar, _ z: Scalar, _ w: Scalar)
    init(x: Scalar, y: Scalar, z: Scalar, w: Scalar)

    var x: Scalar { get set }
    var y: Scalar { get set }
    var z: Scalar { get set }
    var w: Scalar { get set }
}

struct SIMD8<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar
}

struct SIMD16<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar
}

struct SIMD32<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar
}

struct SIMD64<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar
}

struct SIMDMask<Storage: SIMD>: _DeclaredValue
where Storage.Scalar: FixedWidthInteger & SignedInteger {
    var _storage: Storage
}
