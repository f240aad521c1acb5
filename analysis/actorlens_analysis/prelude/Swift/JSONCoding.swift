// The JSON encoder and decoder: a place in a tree, and the way there from the root.

func _decodeJSON<T: Decodable>(_ text: String) throws -> T {
    try _CodingPlace(root: _parseJSON(text), info: nil).decode()
}

func _encodeJSON<T: Encodable>(_ value: T) throws -> String {
    var text = String()
    let root = _CodingPlace(root: _JSON(.unset, String()), info: nil)
    try _encodeTree(value, at: root).write(to: &text, newline: String(), escapesSlashes: true)
    return text
}

func _encodeTree<T: Encodable>(_ value: T, at place: _CodingPlace) throws -> _JSON {
    try place.encode(value)
    if place.node.has(.unset) {
        throw place.invalid(Builtin.typeName(T.self, qualified: false), "the value encoded nothing")
    }
    return place.node
}

/// A type that JSON writes otherwise than by its `Codable` conformance.
protocol _SpecialInJSON {
    static func _read(at place: _CodingPlace) throws -> Any
    func _write(at place: _CodingPlace) throws
}

/// A coder's strategies, as closures so that only a program that sets one compiles it.
final class _Strategies {
    /// Takes the path to a key.
    var rename: (([any CodingKey]) -> String)? = nil
    var writeDate: ((Double, _CodingPlace) throws -> Void)? = nil
    var readDate: ((_CodingPlace) throws -> Double)? = nil
    var writeBytes: (([UInt8], _CodingPlace) throws -> Void)? = nil
    var readBytes: ((_CodingPlace) throws -> [UInt8])? = nil
    /// The strings for infinity, its negative, and NaN, or none.
    var nonFinite: [String] = []

    init() {}
}

final class _UserInfo {
    let entries: [CodingUserInfoKey: Any]

    init(_ entries: [CodingUserInfoKey: Any]) { self.entries = entries }
}

final class _CodingPlace {
    let node: _JSON
    let parent: _CodingPlace?
    /// Nil for an element of an array, whose key is made from `index` only if it is asked for.
    let key: (any CodingKey)?
    let index: Int
    /// A `_UserInfo`, erased so that code which never reads it compiles no dictionary.
    let info: AnyObject?
    var strategies: _Strategies?

    init(root: _JSON, info: AnyObject?) {
        node = root
        parent = nil
        key = nil
        index = 0
        self.info = info
        strategies = nil
    }

    init(_ node: _JSON, in parent: _CodingPlace, key: (any CodingKey)?, index: Int) {
        self.node = node
        self.parent = parent
        self.key = key
        self.index = index
        info = parent.info
        strategies = parent.strategies
    }

    var path: [any CodingKey] {
        guard let parent else { return [] }
        var keys: [any CodingKey] = parent.path
        if let key {
            keys.append(key)
        } else {
            keys.append(_PlainKey(name: "Index " + index.description, number: index))
        }
        return keys
    }

    var userInfo: [CodingUserInfoKey: Any] {
        guard let info, let box = info as? _UserInfo else { return [:] }
        return box.entries
    }

    func decode<T: Decodable>() throws -> T {
        if let special = T.self as? any _SpecialInJSON.Type {
            return try special._read(at: self) as! T
        }
        return try T(from: _JSONDecoder(_place: self))
    }
    func encode<T: Encodable>(_ value: T) throws {
        if T.self is any _SpecialInJSON.Type {
            return try (value as! any _SpecialInJSON)._write(at: self)
        }
        try value.encode(to: _JSONEncoder(_place: self))
    }

    /// How an encoded key is spelled. No strategy applies to a dictionary's keys.
    func name(_ key: any CodingKey) -> String {
        guard let rename = strategies?.rename, !(key is _PlainKey) else { return key.stringValue }
        return rename(newMember(key).path)
    }

    func withKeysRenamed() -> _CodingPlace {
        guard let rename = strategies?.rename else { return self }
        let renamed = _JSON(.object, String())
        for member in node.items {
            let copy = _JSON(member.kind, member.text)
            copy.items = member.items
            let key = _PlainKey(name: member.key, number: nil)
            renamed.add(copy, named: rename(newMember(key).path))
        }
        if let parent { return _CodingPlace(renamed, in: parent, key: key, index: index) }
        let root = _CodingPlace(root: renamed, info: info)
        root.strategies = strategies
        return root
    }

    // Reading

    func element(_ index: Int) -> _CodingPlace {
        _CodingPlace(node.items[index], in: self, key: nil, index: index)
    }

    func member(_ key: any CodingKey) -> _CodingPlace? {
        guard let found = node.member(key.stringValue) else { return nil }
        return _CodingPlace(found, in: self, key: key, index: 0)
    }

    func requiredMember(_ key: any CodingKey) throws -> _CodingPlace {
        if let found = member(key) { return found }
        throw DecodingError.keyNotFound(
            key, context("expected the key \"" + key.stringValue + "\""))
    }

    func require(_ kind: _JSONKind, _ type: Any.Type, _ expected: String) throws {
        if node.has(kind) { return }
        let problem: DecodingError.Context = context(unexpected(expected))
        if node.has(.null) { throw DecodingError.valueNotFound(type, problem) }
        throw DecodingError.typeMismatch(type, problem)
    }

    func requireArray() throws { try require(.array, [Any].self, "an array") }
    func requireObject() throws { try require(.object, [String: Any].self, "an object") }

    func unexpected(_ expected: String) -> String {
        var message: String = "expected " + expected + ", found "
        switch node.kind {
        case .array: message._append("an array")
        case .object: message._append("an object")
        case .string: message._appendQuoted(node.text, escapesSlashes: false)
        default: message._append(node.text)
        }
        return message
    }

    func context(_ message: String) -> DecodingError.Context {
        DecodingError.Context(codingPath: path, debugDescription: message, underlyingError: nil)
    }

    func corrupted(_ message: String) -> any Error { DecodingError.dataCorrupted(context(message)) }

    // Writing

    func write(_ kind: _JSONKind, _ text: String) {
        guard node.has(.unset) else { _trap("a value was encoded where there already is one") }
        node.kind = kind
        node.text = text
    }

    /// Asking twice for a container of one kind gives the same container.
    func open(_ kind: _JSONKind) {
        if !node.has(kind) { write(kind, String()) }
    }

    func newElement() -> _CodingPlace {
        _CodingPlace(_JSON(.unset, String()), in: self, key: nil, index: node.items.count)
    }

    func newMember(_ key: any CodingKey) -> _CodingPlace {
        _CodingPlace(_JSON(.unset, String()), in: self, key: key, index: 0)
    }

    /// A value joins its container only once it is encoded, so an error leaves no trace of it.
    func append<T: Encodable>(_ value: T) throws {
        let child: _CodingPlace = newElement()
        try child.encode(value)
        node.items.append(child.node)
    }

    func set<T: Encodable>(_ value: T, for key: any CodingKey) throws {
        let child: _CodingPlace = newMember(key)
        try child.encode(value)
        node.set(child.node, named: name(key))
    }

    func nestedElement() -> _CodingPlace {
        let child: _CodingPlace = newElement()
        node.items.append(child.node)
        return child
    }

    func nestedMember(_ key: any CodingKey) -> _CodingPlace {
        if let existing = node.member(name(key)) {
            return _CodingPlace(existing, in: self, key: key, index: 0)
        }
        let child: _CodingPlace = newMember(key)
        node.add(child.node, named: name(key))
        return child
    }

    func invalid(_ value: Any, _ message: String) -> any Error {
        let problem = EncodingError.Context(
            codingPath: path, debugDescription: message, underlyingError: nil)
        return EncodingError.invalidValue(value, problem)
    }
}
