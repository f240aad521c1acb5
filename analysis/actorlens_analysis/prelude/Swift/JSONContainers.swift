// The JSON encoder and decoder, and their containers.

struct _JSONEncoder: Encoder {
    let _place: _CodingPlace

    var codingPath: [any CodingKey] { _place.path }
    var userInfo: [CodingUserInfoKey: Any] { _place.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer<Key>(_at: _place)
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { _UnkeyedWriter(at: _place) }
    func singleValueContainer() -> any SingleValueEncodingContainer { _ValueWriter(place: _place) }
    func _write<T: _CodingPrimitive>(_ value: T) throws { try value._write(at: _place) }
}

struct _JSONDecoder: Decoder {
    let _place: _CodingPlace

    var codingPath: [any CodingKey] { _place.path }
    var userInfo: [CodingUserInfoKey: Any] { _place.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        try KeyedDecodingContainer<Key>(_at: _place)
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try _UnkeyedReader(at: _place)
    }

    func singleValueContainer() throws -> any SingleValueDecodingContainer {
        _ValueReader(place: _place)
    }

    func _read<T: _CodingPrimitive>() throws -> T { try T(_at: _place) }
}

extension _CodingPlace: _KeyedWriting {
    func setNil(for key: any CodingKey) throws { node.set(_JSON(.null, "null"), named: name(key)) }

    func setPrimitive<T: _CodingPrimitive>(_ value: T, for key: any CodingKey) throws {
        let child: _CodingPlace = newMember(key)
        try value._write(at: child)
        node.set(child.node, named: name(key))
    }

    func keyedWriter<Nested: CodingKey>(for key: any CodingKey) -> KeyedEncodingContainer<Nested> {
        KeyedEncodingContainer<Nested>(_at: nestedMember(key))
    }

    func unkeyedWriter(for key: any CodingKey) -> any UnkeyedEncodingContainer {
        _UnkeyedWriter(at: nestedMember(key))
    }

    func encoder(for key: (any CodingKey)?) -> any Encoder {
        _JSONEncoder(_place: nestedMember(key ?? _PlainKey(name: "super", number: nil)))
    }
}

extension _CodingPlace: _KeyedReading {
    func keys<Key: CodingKey>() -> [Key] {
        var keys: [Key] = []
        for member in node.items {
            if let key = Key(stringValue: member.key) { keys.append(key) }
        }
        return keys
    }

    func has(_ key: any CodingKey) -> Bool { node.member(key.stringValue) != nil }
    func isNil(_ key: any CodingKey) throws -> Bool { try requiredMember(key).node.has(.null) }
    func value<T: Decodable>(_ key: any CodingKey) throws -> T { try requiredMember(key).decode() }

    func primitive<T: _CodingPrimitive>(_ key: any CodingKey) throws -> T {
        try T(_at: requiredMember(key))
    }

    func keyedReader<Nested: CodingKey>(for key: any CodingKey) throws
        -> KeyedDecodingContainer<Nested>
    {
        try KeyedDecodingContainer<Nested>(_at: requiredMember(key))
    }

    func unkeyedReader(for key: any CodingKey) throws -> any UnkeyedDecodingContainer {
        try _UnkeyedReader(at: requiredMember(key))
    }

    /// A missing member reads as null.
    func decoder(for key: (any CodingKey)?) throws -> any Decoder {
        let name: any CodingKey = key ?? _PlainKey(name: "super", number: nil)
        let found: _JSON = node.member(name.stringValue) ?? _JSON(.null, "null")
        return _JSONDecoder(_place: _CodingPlace(found, in: self, key: name, index: 0))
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

struct _ValueWriter: SingleValueEncodingContainer {
    let place: _CodingPlace

    var codingPath: [any CodingKey] { place.path }

    mutating func encodeNil() throws { place.write(.null, "null") }
    mutating func encode<T: Encodable>(_ value: T) throws { try place.encode(value) }
}

/// It moves on only past an element that was read without an error.
struct _UnkeyedReader: UnkeyedDecodingContainer {
    let place: _CodingPlace
    var currentIndex: Int

    init(at place: _CodingPlace) throws {
        try place.requireArray()
        self.place = place
        currentIndex = 0
    }

    var codingPath: [any CodingKey] { place.path }
    var count: Int? { place.node.items.count }
    var isAtEnd: Bool { currentIndex >= place.node.items.count }

    func upcoming(_ type: Any.Type) throws -> _CodingPlace {
        if !isAtEnd { return place.element(currentIndex) }
        let message: String = "expected more elements than " + currentIndex.description
        throw DecodingError.valueNotFound(type, place.context(message))
    }

    mutating func decodeNil() throws -> Bool {
        guard try upcoming(Never.self).node.has(.null) else { return false }
        currentIndex += 1
        return true
    }

    mutating func decode<T: Decodable>(_ type: T.Type) throws -> T {
        let value: T = try upcoming(T.self).decode()
        currentIndex += 1
        return value
    }

    mutating func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type) throws
        -> KeyedDecodingContainer<NestedKey>
    {
        let nested = try KeyedDecodingContainer<NestedKey>(_at: upcoming([String: Any].self))
        currentIndex += 1
        return nested
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
        let nested = try _UnkeyedReader(at: upcoming([Any].self))
        currentIndex += 1
        return nested
    }

    mutating func superDecoder() throws -> any Decoder {
        let decoder = _JSONDecoder(_place: try upcoming([String: Any].self))
        currentIndex += 1
        return decoder
    }
}

struct _ValueReader: SingleValueDecodingContainer {
    let place: _CodingPlace

    var codingPath: [any CodingKey] { place.path }

    func decodeNil() -> Bool { place.node.has(.null) }
    func decode<T: Decodable>(_ type: T.Type) throws -> T { try place.decode() }
}
