// The types for which a container has overloads of its own, and the choice among those overloads.

protocol _CodingPrimitive: Codable {
    init(_at place: _CodingPlace) throws
    func _write(at place: _CodingPlace) throws
}

extension _CodingPrimitive {
    init(from decoder: any Decoder) throws { self = try decoder._read() }
    func encode(to encoder: any Encoder) throws { try encoder._write(self) }
}

func _noOverload() -> Never { _unsupported("a 128-bit integer in a container of your own") }

extension SingleValueEncodingContainer {
    mutating func _encodePrimitive<T: _CodingPrimitive>(_ value: T) throws {
        if let value = value as? Bool { return try encode(value) }
        if let value = value as? String { return try encode(value) }
        if let value = value as? Double { return try encode(value) }
        if let value = value as? Float { return try encode(value) }
        if let value = value as? Int { return try encode(value) }
        if let value = value as? Int8 { return try encode(value) }
        if let value = value as? Int16 { return try encode(value) }
        if let value = value as? Int32 { return try encode(value) }
        if let value = value as? Int64 { return try encode(value) }
        if let value = value as? UInt { return try encode(value) }
        if let value = value as? UInt8 { return try encode(value) }
        if let value = value as? UInt16 { return try encode(value) }
        if let value = value as? UInt32 { return try encode(value) }
        if let value = value as? UInt64 { return try encode(value) }
        _noOverload()
    }
}

extension KeyedEncodingContainerProtocol {
    mutating func _encodePrimitive<T: _CodingPrimitive>(_ value: T, forKey key: Key) throws {
        if let value = value as? Bool { return try encode(value, forKey: key) }
        if let value = value as? String { return try encode(value, forKey: key) }
        if let value = value as? Double { return try encode(value, forKey: key) }
        if let value = value as? Float { return try encode(value, forKey: key) }
        if let value = value as? Int { return try encode(value, forKey: key) }
        if let value = value as? Int8 { return try encode(value, forKey: key) }
        if let value = value as? Int16 { return try encode(value, forKey: key) }
        if let value = value as? Int32 { return try encode(value, forKey: key) }
        if let value = value as? Int64 { return try encode(value, forKey: key) }
        if let value = value as? UInt { return try encode(value, forKey: key) }
        if let value = value as? UInt8 { return try encode(value, forKey: key) }
        if let value = value as? UInt16 { return try encode(value, forKey: key) }
        if let value = value as? UInt32 { return try encode(value, forKey: key) }
        if let value = value as? UInt64 { return try encode(value, forKey: key) }
        _noOverload()
    }
}

extension SingleValueDecodingContainer {
    func _decodePrimitive<T: _CodingPrimitive>() throws -> T {
        if T.self is Bool.Type { return try decode(Bool.self) as! T }
        if T.self is String.Type { return try decode(String.self) as! T }
        if T.self is Double.Type { return try decode(Double.self) as! T }
        if T.self is Float.Type { return try decode(Float.self) as! T }
        if T.self is Int.Type { return try decode(Int.self) as! T }
        if T.self is Int8.Type { return try decode(Int8.self) as! T }
        if T.self is Int16.Type { return try decode(Int16.self) as! T }
        if T.self is Int32.Type { return try decode(Int32.self) as! T }
        if T.self is Int64.Type { return try decode(Int64.self) as! T }
        if T.self is UInt.Type { return try decode(UInt.self) as! T }
        if T.self is UInt8.Type { return try decode(UInt8.self) as! T }
        if T.self is UInt16.Type { return try decode(UInt16.self) as! T }
        if T.self is UInt32.Type { return try decode(UInt32.self) as! T }
        if T.self is UInt64.Type { return try decode(UInt64.self) as! T }
        _noOverload()
    }
}

extension KeyedDecodingContainerProtocol {
    func _decodePrimitive<T: _CodingPrimitive>(forKey key: Key) throws -> T {
        if T.self is Bool.Type { return try decode(Bool.self, forKey: key) as! T }
        if T.self is String.Type { return try decode(String.self, forKey: key) as! T }
        if T.self is Double.Type { return try decode(Double.self, forKey: key) as! T }
        if T.self is Float.Type { return try decode(Float.self, forKey: key) as! T }
        if T.self is Int.Type { return try decode(Int.self, forKey: key) as! T }
        if T.self is Int8.Type { return try decode(Int8.self, forKey: key) as! T }
        if T.self is Int16.Type { return try decode(Int16.self, forKey: key) as! T }
        if T.self is Int32.Type { return try decode(Int32.self, forKey: key) as! T }
        if T.self is Int64.Type { return try decode(Int64.self, forKey: key) as! T }
        if T.self is UInt.Type { return try decode(UInt.self, forKey: key) as! T }
        if T.self is UInt8.Type { return try decode(UInt8.self, forKey: key) as! T }
        if T.self is UInt16.Type { return try decode(UInt16.self, forKey: key) as! T }
        if T.self is UInt32.Type { return try decode(UInt32.self, forKey: key) as! T }
        if T.self is UInt64.Type { return try decode(UInt64.self, forKey: key) as! T }
        _noOverload()
    }
}
