// Points, sizes and rectangles, each encoded as an array of its two parts.

@_primitive(f64)
struct CGFloat: _PrimitiveFloat, Codable {
    typealias IntegerLiteralType = CGFloat
    typealias FloatLiteralType = CGFloat
    typealias Magnitude = CGFloat
    typealias Stride = CGFloat
    typealias Exponent = Int

    init(integerLiteral value: CGFloat) { self = value }
    init(floatLiteral value: CGFloat) { self = value }

    static var pi: CGFloat { CGFloat(Double.pi) }
    static var ulpOfOne: CGFloat { CGFloat(Double.ulpOfOne) }
    static var greatestFiniteMagnitude: CGFloat { CGFloat(Double.greatestFiniteMagnitude) }
    static var leastNormalMagnitude: CGFloat { CGFloat(Double.leastNormalMagnitude) }

    init(from decoder: any Decoder) throws { self = CGFloat(try Double(from: decoder)) }
    func encode(to encoder: any Encoder) throws { try Double(self).encode(to: encoder) }
}

struct CGPoint: Equatable, Codable, Sendable {
    var x: CGFloat
    var y: CGFloat

    init(x: CGFloat, y: CGFloat) {
        self.x = x
        self.y = y
    }

    init(from decoder: any Decoder) throws {
        var reader = try decoder.unkeyedContainer()
        x = try reader.decode(CGFloat.self)
        y = try reader.decode(CGFloat.self)
    }

    init(x: Int, y: Int) { self.init(x: CGFloat(x), y: CGFloat(y)) }
    init(x: Double, y: Double) { self.init(x: CGFloat(x), y: CGFloat(y)) }
    
    static var zero: CGPoint { CGPoint(x: CGFloat.zero, y: CGFloat.zero) }

    func encode(to encoder: any Encoder) throws {
        var writer = encoder.unkeyedContainer()
        try writer.encode(x)
        try writer.encode(y)
    }
}

struct CGSize: Equatable, Codable, Sendable {
    var width: CGFloat
    var height: CGFloat

    init(width: CGFloat, height: CGFloat) {
        self.width = width
        self.height = height
    }

    init(from decoder: any Decoder) throws {
        var reader = try decoder.unkeyedContainer()
        width = try reader.decode(CGFloat.self)
        height = try reader.decode(CGFloat.self)
    }

    init(width: Int, height: Int) {
        self.init(width: CGFloat(width), height: CGFloat(height))
    }

    init(width: Double, height: Double) {
        self.init(width: CGFloat(width), height: CGFloat(height))
    }

    
    static var zero: CGSize { CGSize(width: CGFloat.zero, height: CGFloat.zero) }

    func encode(to encoder: any Encoder) throws {
        var writer = encoder.unkeyedContainer()
        try writer.encode(width)
        try writer.encode(height)
    }
}

struct CGRect: Equatable, Codable, Sendable {
    var origin: CGPoint
    var size: CGSize

    init(origin: CGPoint, size: CGSize) {
        self.origin = origin
        self.size = size
    }

    init(from decoder: any Decoder) throws {
        var reader = try decoder.unkeyedContainer()
        origin = try reader.decode(CGPoint.self)
        size = try reader.decode(CGSize.self)
    }

    static var zero: CGRect { CGRect(origin: CGPoint.zero, size: CGSize.zero) }

    func encode(to encoder: any Encoder) throws {
        var writer = encoder.unkeyedContainer()
        try writer.encode(origin)
        try writer.encode(size)
    }
}
