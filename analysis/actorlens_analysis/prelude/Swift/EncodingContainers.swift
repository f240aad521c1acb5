// The containers that `encode(to:)` writes into.

protocol KeyedEncodingContainerProtocol {
    associatedtype Key: CodingKey
}

struct KeyedEncodingContainer<K: CodingKey>: KeyedEncodingContainerProtocol {
    typealias Key = K

    let _place: _CodingPlace

    init<Container: KeyedEncodingContainerProtocol>(_ container: Container) where Container.Key == K

    init(_at place: _CodingPlace) {
        place.open(.object)
        _place = place
    }

    var codingPath: [any CodingKey] { _place.path }

    mutating func encode<T: Encodable>(_ value: T, forKey key: K) throws {
        try _place.set(value, for: key)
    }

    mutating func encodeIfPresent<T: Encodable>(_ value: T?, forKey key: K) throws {
        if let present = value { try _place.set(present, for: key) }
    }

    mutating func encodeNil(forKey key: K) throws {
        _place.node.set(_JSON(.null, "null"), named: key.stringValue)
    }

    mutating func nestedContainer<NestedKey: CodingKey>(
        keyedBy keyType: NestedKey.Type, forKey key: K
    ) -> KeyedEncodingContainer<NestedKey> {
        KeyedEncodingContainer<NestedKey>(_at: _place.nestedMember(key))
    }

    mutating func nestedUnkeyedContainer(forKey key: K) -> any UnkeyedEncodingContainer {
        _UnkeyedWriter(at: _place.nestedMember(key))
    }

    mutating func superEncoder() -> any Encoder {
        _JSONEncoder(_place: _place.nestedMember(_PlainKey(name: "super", number: nil)))
    }

    mutating func superEncoder(forKey key: K) -> any Encoder {
        _JSONEncoder(_place: _place.nestedMember(key))
    }
}

protocol UnkeyedEncodingContainer {
    var codingPath: [any CodingKey] { get }
    var count: Int { get }
    mutating func encodeNil() throws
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

struct _UnkeyedWriter: UnkeyedEncodingContainer {
    let place: _CodingPlace

    init(at place: _CodingPlace) {
        place.open(.array)
        self.place = place
    }

    var codingPath: [any CodingKey] { place.path }
    var count: Int { place.node.items.count }

    mutating func encodeNil() throws { place.node.items.append(_JSON(.null, "null")) }
    mutating func encode<T: Encodable>(_ value: T) throws { try place.append(value) }

    mutating func nestedContainer<NestedKey: CodingKey>(keyedBy keyType: NestedKey.Type)
        -> KeyedEncodingContainer<NestedKey>
    {
        KeyedEncodingContainer<NestedKey>(_at: place.nestedElement())
    }

    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
        _UnkeyedWriter(at: place.nestedElement())
    }

    mutating func superEncoder() -> any Encoder { _JSONEncoder(_place: place.nestedElement()) }
}

protocol SingleValueEncodingContainer {
    var codingPath: [any CodingKey] { get }
    mutating func encodeNil() throws
    mutating func encode<T: Encodable>(_ value: T) throws
}

struct _ValueWriter: SingleValueEncodingContainer {
    let place: _CodingPlace

    var codingPath: [any CodingKey] { place.path }

    mutating func encodeNil() throws { place.write(.null, "null") }
    mutating func encode<T: Encodable>(_ value: T) throws { try place.encode(value) }
}
