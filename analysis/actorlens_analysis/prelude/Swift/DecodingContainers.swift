// The containers that `init(from:)` reads from.

protocol KeyedDecodingContainerProtocol {
    associatedtype Key: CodingKey
}

struct KeyedDecodingContainer<K: CodingKey>: KeyedDecodingContainerProtocol {
    typealias Key = K

    let _place: _CodingPlace

    init<Container: KeyedDecodingContainerProtocol>(_ container: Container) where Container.Key == K

    init(_at place: _CodingPlace) throws {
        try place.requireObject()
        _place = place
    }

    var codingPath: [any CodingKey] { _place.path }

    var allKeys: [K] {
        var keys: [K] = []
        for member in _place.node.items {
            if let key = K(stringValue: member.key) { keys.append(key) }
        }
        return keys
    }

    func contains(_ key: K) -> Bool { _place.node.member(key.stringValue) != nil }
    func decodeNil(forKey key: K) throws -> Bool { try _place.requiredMember(key).node.has(.null) }

    func _decode<T: Decodable>(_ key: K) throws -> T { try _place.requiredMember(key).decode() }

    func _decodeIfPresent<T: Decodable>(_ key: K) throws -> T? {
        guard let member = _place.member(key), !member.node.has(.null) else { return nil }
        let value: T = try member.decode()
        return .some(value)
    }

    /// The key that names an enum's case.
    func _onlyKey(of type: Any.Type) throws -> K {
        let keys: [K] = allKeys
        if keys.count == 1 { return keys[0] }
        throw _place.notOneCase(of: type, found: keys.count)
    }

    func decode<T: Decodable>(_ type: T.Type, forKey key: K) throws -> T { try _decode(key) }

    func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: K) throws -> T? {
        let value: T? = try _decodeIfPresent(key)
        return value
    }

    func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type, forKey key: K) throws
        -> KeyedDecodingContainer<NestedKey>
    {
        try KeyedDecodingContainer<NestedKey>(_at: _place.requiredMember(key))
    }

    func nestedUnkeyedContainer(forKey key: K) throws -> any UnkeyedDecodingContainer {
        try _UnkeyedReader(at: _place.requiredMember(key))
    }

    func superDecoder() throws -> any Decoder {
        _decoder(for: _PlainKey(name: "super", number: nil))
    }
    func superDecoder(forKey key: K) throws -> any Decoder { _decoder(for: key) }

    /// A missing member reads as null.
    func _decoder(for key: any CodingKey) -> any Decoder {
        let node: _JSON = _place.node.member(key.stringValue) ?? _JSON(.null, "null")
        return _JSONDecoder(_place: _CodingPlace(node, in: _place, key: key, index: 0))
    }
}

extension _CodingPlace {
    func notOneCase(of type: Any.Type, found: Int) -> any Error {
        let name: String = _describe(type, debug: false)
        let message: String = "expected one key that names a case of " + name + ", found "
        return DecodingError.typeMismatch(type, context(message + found.description))
    }
}

protocol UnkeyedDecodingContainer {
    var codingPath: [any CodingKey] { get }
    var count: Int? { get }
    var isAtEnd: Bool { get }
    var currentIndex: Int { get }
    mutating func decodeNil() throws -> Bool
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

protocol SingleValueDecodingContainer {
    var codingPath: [any CodingKey] { get }
    func decodeNil() -> Bool
    func decode<T: Decodable>(_ type: T.Type) throws -> T
}

struct _ValueReader: SingleValueDecodingContainer {
    let place: _CodingPlace

    var codingPath: [any CodingKey] { place.path }

    func decodeNil() -> Bool { place.node.has(.null) }
    func decode<T: Decodable>(_ type: T.Type) throws -> T { try place.decode() }
}
