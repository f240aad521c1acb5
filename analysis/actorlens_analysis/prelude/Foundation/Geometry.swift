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

    init(x: CGFloat, y: CGFloat, width: CGFloat, height: CGFloat) {
        self.init(origin: CGPoint(x: x, y: y), size: CGSize(width: width, height: height))
    }

    init(x: Double, y: Double, width: Double, height: Double) {
        self.init(origin: CGPoint(x: x, y: y), size: CGSize(width: width, height: height))
    }

    init(x: Int, y: Int, width: Int, height: Int) {
        self.init(origin: CGPoint(x: x, y: y), size: CGSize(width: width, height: height))
    }

    var width: CGFloat { abs(size.width) }
    var height: CGFloat { abs(size.height) }
    var minX: CGFloat { origin.x + min(size.width, 0) }
    var minY: CGFloat { origin.y + min(size.height, 0) }
    var midX: CGFloat { origin.x + size.width / 2 }
    var midY: CGFloat { origin.y + size.height / 2 }
    var maxX: CGFloat { origin.x + max(size.width, 0) }
    var maxY: CGFloat { origin.y + max(size.height, 0) }
    var isNull: Bool { origin.x == CGFloat.infinity || origin.y == CGFloat.infinity }
    var isEmpty: Bool { isNull || width == 0 || height == 0 }

    func contains(_ point: CGPoint) -> Bool { minX..<maxX ~= point.x && minY..<maxY ~= point.y }
    func contains(_ other: CGRect) -> Bool { union(other) == insetBy(dx: 0, dy: 0) }
    func intersects(_ other: CGRect) -> Bool { !intersection(other).isNull }

    func offsetBy(dx: CGFloat, dy: CGFloat) -> CGRect {
        CGRect(x: minX + dx, y: minY + dy, width: width, height: height)
    }

    func insetBy(dx: CGFloat, dy: CGFloat) -> CGRect {
        if isNull || width < dx * 2 || height < dy * 2 { return CGRect.null }
        return CGRect(x: minX + dx, y: minY + dy, width: width - dx * 2, height: height - dy * 2)
    }

    func union(_ other: CGRect) -> CGRect {
        if isNull || other.isNull { return isNull ? other : self }
        let (x, y) = (min(minX, other.minX), min(minY, other.minY))
        return CGRect(
            x: x, y: y, width: max(maxX, other.maxX) - x, height: max(maxY, other.maxY) - y)
    }

    func intersection(_ other: CGRect) -> CGRect {
        let (x, y) = (max(minX, other.minX), max(minY, other.minY))
        let size = CGSize(width: min(maxX, other.maxX) - x, height: min(maxY, other.maxY) - y)
        guard size.width >= 0 && size.height >= 0 else { return CGRect.null }
        return CGRect(origin: CGPoint(x: x, y: y), size: size)
    }

    static var null: CGRect {
        CGRect(x: CGFloat.infinity, y: CGFloat.infinity, width: 0, height: 0)
    }
    static var zero: CGRect { CGRect(origin: CGPoint.zero, size: CGSize.zero) }

    func encode(to encoder: any Encoder) throws {
        var writer = encoder.unkeyedContainer()
        try writer.encode(origin)
        try writer.encode(size)
    }
}
