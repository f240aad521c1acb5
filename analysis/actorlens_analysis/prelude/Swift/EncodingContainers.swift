// The containers that `encode(to:)` writes into.

protocol KeyedEncodingContainerProtocol {
    associatedtype Key: CodingKey
    var codingPath: [any CodingKey] { get }
    mutating func encodeNil(forKey key: Key) throws
    mutating func encode(_ value: Bool, forKey key: Key) throws
    mutating func encode(_ value: String, forKey key: Key) throws
    mutating func encode(_ value: Double, forKey key: Key) throws
    mutating func encode(_ value: Float, forKey key: Key) throws
    mutating func encode(_ value: Int, forKey key: Key) throws
    mutating func encode(_ value: Int8, forKey key: Key) throws
    mutating func encode(_ value: Int16, forKey key: Key) throws
    mutating func encode(_ value: Int32, forKey key: Key) throws
    mutating func encode(_ value: Int64, forKey key: Key) throws
    mutating func encode(_ value: UInt, forKey key: Key) throws
    mutating func encode(_ value: UInt8, forKey key: Key) throws
    mutating func encode(_ value: UInt16, forKey key: Key) throws
    mutating func encode(_ value: UInt32, forKey key: Key) throws
    mutating func encode(_ value: UInt64, forKey key: Key) throws
    mutating func encode<T: Encodable>(_ value: T, forKey key: Key) throws
    mutating func nestedContainer<NestedKey: CodingKey>(
        keyedBy keyType: NestedKey.Type, forKey key: Key
    ) -> KeyedEncodingContainer<NestedKey>
    mutating func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer
    mutating func superEncoder() -> any Encoder
    mutating func superEncoder(forKey key: Key) -> any Encoder
}

/// A keyed container without its type of key. A nil key stands for a superclass's.
protocol _KeyedWriting: AnyObject {
    var path: [any CodingKey] { get }
    func setNil(for key: any CodingKey) throws
    func set<T: Encodable>(_ value: T, for key: any CodingKey) throws
    func setPrimitive<T: _CodingPrimitive>(_ value: T, for key: any CodingKey) throws
    func keyedWriter<Nested: CodingKey>(for key: any CodingKey) -> KeyedEncodingContainer<Nested>
    func unkeyedWriter(for key: any CodingKey) -> any UnkeyedEncodingContainer
    func encoder(for key: (any CodingKey)?) -> any Encoder
}

final class _KeyedWriter<Base: KeyedEncodingContainerProtocol>: _KeyedWriting {
    var base: Base

    init(_ base: Base) { self.base = base }

    var path: [any CodingKey] { base.codingPath }

    func setNil(for key: any CodingKey) throws { try base.encodeNil(forKey: key as! Base.Key) }

    func set<T: Encodable>(_ value: T, for key: any CodingKey) throws {
        try base.encode(value, forKey: key as! Base.Key)
    }

    func setPrimitive<T: _CodingPrimitive>(_ value: T, for key: any CodingKey) throws {
        try base._encodePrimitive(value, forKey: key as! Base.Key)
    }

    func keyedWriter<Nested: CodingKey>(for key: any CodingKey) -> KeyedEncodingContainer<Nested> {
        base.nestedContainer(keyedBy: Nested.self, forKey: key as! Base.Key)
    }

    func unkeyedWriter(for key: any CodingKey) -> any UnkeyedEncodingContainer {
        base.nestedUnkeyedContainer(forKey: key as! Base.Key)
    }

    func encoder(for key: (any CodingKey)?) -> any Encoder {
        guard let key else { return base.superEncoder() }
        return base.superEncoder(forKey: key as! Base.Key)
    }
}

struct KeyedEncodingContainer<K: CodingKey>: KeyedEncodingContainerProtocol {
    typealias Key = K

    let _box: any _KeyedWriting

    init<Container: KeyedEncodingContainerProtocol>(_ container: Container)
    where Container.Key == K {
        _box = _KeyedWriter<Container>(container)
    }

    init(_at place: _CodingPlace) {
        place.open(.object)
        _box = place
    }

    var codingPath: [any CodingKey] { _box.path }

    mutating func encode<T: Encodable>(_ value: T, forKey key: K) throws {
        try _box.set(value, for: key)
    }

    mutating func encode<T: _CodingPrimitive>(_ value: T, forKey key: K) throws {
        try _box.setPrimitive(value, for: key)
    }

    mutating func encodeIfPresent<T: _CodingPrimitive>(_ value: T?, forKey key: K) throws {
        if let present = value { try _box.setPrimitive(present, for: key) }
    }

    mutating func encodeIfPresent<T: Encodable>(_ value: T?, forKey key: K) throws {
        if let present = value { try _box.set(present, for: key) }
    }

    mutating func encodeNil(forKey key: K) throws { try _box.setNil(for: key) }

    mutating func nestedContainer<NestedKey: CodingKey>(
        keyedBy keyType: NestedKey.Type, forKey key: K
    ) -> KeyedEncodingContainer<NestedKey> {
        _box.keyedWriter(for: key)
    }

    mutating func nestedUnkeyedContainer(forKey key: K) -> any UnkeyedEncodingContainer {
        _box.unkeyedWriter(for: key)
    }

    mutating func superEncoder() -> any Encoder { _box.encoder(for: nil) }
    mutating func superEncoder(forKey key: K) -> any Encoder { _box.encoder(for: key) }
}

protocol UnkeyedEncodingContainer {
    var codingPath: [any CodingKey] { get }
    var count: Int { get }
    mutating func encodeNil() throws
    mutating func encode(_ value: Bool) throws
    mutating func encode(_ value: String) throws
    mutating func encode(_ value: Double) throws
    mutating func encode(_ value: Float) throws
    mutating func encode(_ value: Int) throws
    mutating func encode(_ value: Int8) throws
    mutating func encode(_ value: Int16) throws
    mutating func encode(_ value: Int32) throws
    mutating func encode(_ value: Int64) throws
    mutating func encode(_ value: UInt) throws
    mutating func encode(_ value: UInt8) throws
    mutating func encode(_ value: UInt16) throws
    mutating func encode(_ value: UInt32) throws
    mutating func encode(_ value: UInt64) throws
    mutating func encode<T: Encodable>(_ value: T) throws
    mutating func nestedContainer<NestedKey: CodingKey>(keyedBy keyType: NestedKey.Type)
        -> KeyedEncodingContainer<NestedKey>
    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer
    mutating func superEncoder() -> any Encoder
}

extension UnkeyedEncodingContainer {
    mutating func encode<T: Sequence>(contentsOf sequence: T) throws where T.Element: Encodable {
        for element in sequence { try encode(element) }
    }
}

protocol SingleValueEncodingContainer {
    var codingPath: [any CodingKey] { get }
    mutating func encodeNil() throws
    mutating func encode(_ value: Bool) throws
    mutating func encode(_ value: String) throws
    mutating func encode(_ value: Double) throws
    mutating func encode(_ value: Float) throws
    mutating func encode(_ value: Int) throws
    mutating func encode(_ value: Int8) throws
    mutating func encode(_ value: Int16) throws
    mutating func encode(_ value: Int32) throws
    mutating func encode(_ value: Int64) throws
    mutating func encode(_ value: UInt) throws
    mutating func encode(_ value: UInt8) throws
    mutating func encode(_ value: UInt16) throws
    mutating func encode(_ value: UInt32) throws
    mutating func encode(_ value: UInt64) throws
    mutating func encode<T: Encodable>(_ value: T) throws
}
