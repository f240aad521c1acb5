// The containers that `init(from:)` reads from.

protocol KeyedDecodingContainerProtocol {
    associatedtype Key: CodingKey
    var codingPath: [any CodingKey] { get }
    var allKeys: [Key] { get }
    func contains(_ key: Key) -> Bool
    func decodeNil(forKey key: Key) throws -> Bool
    func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool
    func decode(_ type: String.Type, forKey key: Key) throws -> String
    func decode(_ type: Double.Type, forKey key: Key) throws -> Double
    func decode(_ type: Float.Type, forKey key: Key) throws -> Float
    func decode(_ type: Int.Type, forKey key: Key) throws -> Int
    func decode(_ type: Int8.Type, forKey key: Key) throws -> Int8
    func decode(_ type: Int16.Type, forKey key: Key) throws -> Int16
    func decode(_ type: Int32.Type, forKey key: Key) throws -> Int32
    func decode(_ type: Int64.Type, forKey key: Key) throws -> Int64
    func decode(_ type: UInt.Type, forKey key: Key) throws -> UInt
    func decode(_ type: UInt8.Type, forKey key: Key) throws -> UInt8
    func decode(_ type: UInt16.Type, forKey key: Key) throws -> UInt16
    func decode(_ type: UInt32.Type, forKey key: Key) throws -> UInt32
    func decode(_ type: UInt64.Type, forKey key: Key) throws -> UInt64
    func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T
    func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type, forKey key: Key) throws
        -> KeyedDecodingContainer<NestedKey>
    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer
    func superDecoder() throws -> any Decoder
    func superDecoder(forKey key: Key) throws -> any Decoder
}

/// A keyed container without its type of key. A nil key stands for a superclass's.
protocol _KeyedReading: AnyObject {
    var path: [any CodingKey] { get }
    func keys<Key: CodingKey>() -> [Key]
    func has(_ key: any CodingKey) -> Bool
    func isNil(_ key: any CodingKey) throws -> Bool
    func value<T: Decodable>(_ key: any CodingKey) throws -> T
    func primitive<T: _CodingPrimitive>(_ key: any CodingKey) throws -> T
    func keyedReader<Nested: CodingKey>(for key: any CodingKey) throws
        -> KeyedDecodingContainer<Nested>
    func unkeyedReader(for key: any CodingKey) throws -> any UnkeyedDecodingContainer
    func decoder(for key: (any CodingKey)?) throws -> any Decoder
}

final class _KeyedReader<Base: KeyedDecodingContainerProtocol>: _KeyedReading {
    let base: Base

    init(_ base: Base) { self.base = base }

    var path: [any CodingKey] { base.codingPath }

    func keys<Key: CodingKey>() -> [Key] { base.allKeys as! [Key] }
    func has(_ key: any CodingKey) -> Bool { base.contains(key as! Base.Key) }
    func isNil(_ key: any CodingKey) throws -> Bool { try base.decodeNil(forKey: key as! Base.Key) }

    func value<T: Decodable>(_ key: any CodingKey) throws -> T {
        try base.decode(T.self, forKey: key as! Base.Key)
    }

    func primitive<T: _CodingPrimitive>(_ key: any CodingKey) throws -> T {
        try base._decodePrimitive(forKey: key as! Base.Key)
    }

    func keyedReader<Nested: CodingKey>(for key: any CodingKey) throws
        -> KeyedDecodingContainer<Nested>
    {
        try base.nestedContainer(keyedBy: Nested.self, forKey: key as! Base.Key)
    }

    func unkeyedReader(for key: any CodingKey) throws -> any UnkeyedDecodingContainer {
        try base.nestedUnkeyedContainer(forKey: key as! Base.Key)
    }

    func decoder(for key: (any CodingKey)?) throws -> any Decoder {
        guard let key else { return try base.superDecoder() }
        return try base.superDecoder(forKey: key as! Base.Key)
    }
}

struct KeyedDecodingContainer<K: CodingKey>: KeyedDecodingContainerProtocol {
    typealias Key = K

    let _box: any _KeyedReading

    init<Container: KeyedDecodingContainerProtocol>(_ container: Container)
    where Container.Key == K {
        _box = _KeyedReader<Container>(container)
    }

    init(_at place: _CodingPlace) throws {
        try place.requireObject()
        _box = K.self is _PlainKey.Type ? place : place.withKeysRenamed()
    }

    var codingPath: [any CodingKey] { _box.path }
    var allKeys: [K] { _box.keys() }

    func contains(_ key: K) -> Bool { _box.has(key) }
    func decodeNil(forKey key: K) throws -> Bool { try _box.isNil(key) }

    // Derived conformances call these, which need no type to be spelled.
    @_disfavoredOverload
    func _decode<T: Decodable>(_ key: K) throws -> T { try _box.value(key) }
    func _decode<T: _CodingPrimitive>(_ key: K) throws -> T { try _box.primitive(key) }

    @_disfavoredOverload
    func _decodeIfPresent<T: Decodable>(_ key: K) throws -> T? {
        guard _box.has(key), try !_box.isNil(key) else { return nil }
        let value: T = try _box.value(key)
        return .some(value)
    }

    func _decodeIfPresent<T: _CodingPrimitive>(_ key: K) throws -> T? {
        guard _box.has(key), try !_box.isNil(key) else { return nil }
        let value: T = try _box.primitive(key)
        return .some(value)
    }

    /// The key that names an enum's case.
    func _onlyKey(of type: Any.Type) throws -> K {
        let keys: [K] = allKeys
        if keys.count == 1 { return keys[0] }
        throw _notOneCase(of: type, found: keys.count, at: _box.path)
    }

    func decode<T: Decodable>(_ type: T.Type, forKey key: K) throws -> T { try _box.value(key) }

    func decode<T: _CodingPrimitive>(_ type: T.Type, forKey key: K) throws -> T {
        try _box.primitive(key)
    }

    func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: K) throws -> T? {
        let value: T? = try _decodeIfPresent(key)
        return value
    }

    func decodeIfPresent<T: _CodingPrimitive>(_ type: T.Type, forKey key: K) throws -> T? {
        let value: T? = try _decodeIfPresent(key)
        return value
    }

    func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type, forKey key: K) throws
        -> KeyedDecodingContainer<NestedKey>
    {
        try _box.keyedReader(for: key)
    }

    func nestedUnkeyedContainer(forKey key: K) throws -> any UnkeyedDecodingContainer {
        try _box.unkeyedReader(for: key)
    }

    func superDecoder() throws -> any Decoder { try _box.decoder(for: nil) }
    func superDecoder(forKey key: K) throws -> any Decoder { try _box.decoder(for: key) }
}

func _notOneCase(of type: Any.Type, found: Int, at path: [any CodingKey]) -> any Error {
    let name: String = _describe(type, debug: false)
    let message: String = "expected one key that names a case of " + name + ", found "
    let context = DecodingError.Context(
        codingPath: path, debugDescription: message + found.description, underlyingError: nil)
    return DecodingError.typeMismatch(type, context)
}

protocol UnkeyedDecodingContainer {
    var codingPath: [any CodingKey] { get }
    var count: Int? { get }
    var isAtEnd: Bool { get }
    var currentIndex: Int { get }
    mutating func decodeNil() throws -> Bool
    mutating func decode(_ type: Bool.Type) throws -> Bool
    mutating func decode(_ type: String.Type) throws -> String
    mutating func decode(_ type: Double.Type) throws -> Double
    mutating func decode(_ type: Float.Type) throws -> Float
    mutating func decode(_ type: Int.Type) throws -> Int
    mutating func decode(_ type: Int8.Type) throws -> Int8
    mutating func decode(_ type: Int16.Type) throws -> Int16
    mutating func decode(_ type: Int32.Type) throws -> Int32
    mutating func decode(_ type: Int64.Type) throws -> Int64
    mutating func decode(_ type: UInt.Type) throws -> UInt
    mutating func decode(_ type: UInt8.Type) throws -> UInt8
    mutating func decode(_ type: UInt16.Type) throws -> UInt16
    mutating func decode(_ type: UInt32.Type) throws -> UInt32
    mutating func decode(_ type: UInt64.Type) throws -> UInt64
    mutating func decode<T: Decodable>(_ type: T.Type) throws -> T
    mutating func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type) throws
        -> KeyedDecodingContainer<NestedKey>
    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer
    mutating func superDecoder() throws -> any Decoder
}

extension UnkeyedDecodingContainer {
    mutating func decodeIfPresent<T: Decodable>(_ type: T.Type) throws -> T? {
        if isAtEnd { return nil }
        if try decodeNil() { return nil }
        return .some(try decode(T.self))
    }
}

protocol SingleValueDecodingContainer {
    var codingPath: [any CodingKey] { get }
    func decodeNil() -> Bool
    func decode(_ type: Bool.Type) throws -> Bool
    func decode(_ type: String.Type) throws -> String
    func decode(_ type: Double.Type) throws -> Double
    func decode(_ type: Float.Type) throws -> Float
    func decode(_ type: Int.Type) throws -> Int
    func decode(_ type: Int8.Type) throws -> Int8
    func decode(_ type: Int16.Type) throws -> Int16
    func decode(_ type: Int32.Type) throws -> Int32
    func decode(_ type: Int64.Type) throws -> Int64
    func decode(_ type: UInt.Type) throws -> UInt
    func decode(_ type: UInt8.Type) throws -> UInt8
    func decode(_ type: UInt16.Type) throws -> UInt16
    func decode(_ type: UInt32.Type) throws -> UInt32
    func decode(_ type: UInt64.Type) throws -> UInt64
    func decode<T: Decodable>(_ type: T.Type) throws -> T
}
