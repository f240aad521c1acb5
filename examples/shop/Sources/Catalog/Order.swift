public enum Size: String, Codable, Sendable {
    case small, large
}

public struct Order: Codable, Sendable {
    public var item: String
    public var size: Size
    public var count: UInt8
}
