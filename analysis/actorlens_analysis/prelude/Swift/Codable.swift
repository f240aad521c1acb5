// The public face of encoding and decoding.

protocol Encodable {
    func encode(to encoder: any Encoder) throws
}

protocol Decodable {
    init(from decoder: any Decoder) throws
}

typealias Codable = Decodable & Encodable

protocol Encoder {
    var codingPath: [any CodingKey] { get }
    var userInfo: [CodingUserInfoKey: Any] { get }
    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key>
    func unkeyedContainer() -> any UnkeyedEncodingContainer
    func singleValueContainer() -> any SingleValueEncodingContainer
    /// The JSON encoder needs no container for this, which keeps small what every run compiles.
    func _write<T: _CodingPrimitive>(_ value: T) throws
}

extension Encoder {
    func _write<T: _CodingPrimitive>(_ value: T) throws {
        var container: any SingleValueEncodingContainer = singleValueContainer()
        try container._encodePrimitive(value)
    }
}

protocol Decoder {
    var codingPath: [any CodingKey] { get }
    var userInfo: [CodingUserInfoKey: Any] { get }
    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key>
    func unkeyedContainer() throws -> any UnkeyedDecodingContainer
    func singleValueContainer() throws -> any SingleValueDecodingContainer
    func _read<T: _CodingPrimitive>() throws -> T
}

extension Decoder {
    func _read<T: _CodingPrimitive>() throws -> T { try singleValueContainer()._decodePrimitive() }

    func _corrupted(_ message: String) -> any Error {
        DecodingError.dataCorrupted(
            DecodingError.Context(
                codingPath: codingPath, debugDescription: message, underlyingError: nil))
    }
}

protocol CodingKey: Sendable, CustomStringConvertible, CustomDebugStringConvertible {
    var stringValue: String { get }
    var intValue: Int? { get }
    init?(stringValue: String)
    init?(intValue: Int)
}

extension CodingKey {
    var description: String {
        let name: String = Builtin.typeName(Self.self, qualified: false)
        let number: String = intValue?.description ?? "nil"
        return "\(name)(stringValue: \"\(stringValue)\", intValue: \(number))"
    }

    var debugDescription: String { description }
}

/// A key of a dictionary or a position in an array.
struct _PlainKey: CodingKey {
    let stringValue: String
    let intValue: Int?

    init(name: String, number: Int?) {
        stringValue = name
        intValue = number
    }

    init?(stringValue: String) { self.init(name: stringValue, number: Int(stringValue)) }
    init?(intValue: Int) { self.init(name: intValue.description, number: intValue) }
}

protocol CodingKeyRepresentable {
    var codingKey: any CodingKey { get }
    init?<T: CodingKey>(codingKey: T)
}

extension CodingKeyRepresentable {
    static func _value(for key: _PlainKey) -> Any? {
        guard let value = Self(codingKey: key) else { return nil }
        return value
    }
}

extension String: CodingKeyRepresentable {
    var codingKey: any CodingKey { _PlainKey(name: self, number: nil) }
    init?<T: CodingKey>(codingKey: T) { self = codingKey.stringValue }
}

extension Int: CodingKeyRepresentable {
    var codingKey: any CodingKey { _PlainKey(name: description, number: self) }

    init?<T: CodingKey>(codingKey: T) {
        guard let number = codingKey.intValue else { return nil }
        self = number
    }
}

extension RawRepresentable where Self: CodingKeyRepresentable, RawValue: CodingKeyRepresentable {
    var codingKey: any CodingKey { rawValue.codingKey }

    init?<T: CodingKey>(codingKey: T) {
        guard let raw = RawValue(codingKey: codingKey), let value = Self(rawValue: raw) else {
            return nil
        }
        self = value
    }
}

struct CodingUserInfoKey: RawRepresentable, Hashable, Sendable {
    typealias RawValue = String

    let rawValue: String

    init(_name name: String) { rawValue = name }
    init?(rawValue: String) { self.rawValue = rawValue }
}

enum EncodingError: Error {
    struct Context: Sendable {
        let codingPath: [any CodingKey]
        let debugDescription: String
        let underlyingError: (any Error)?

        init(
            codingPath: [any CodingKey], debugDescription: String,
            underlyingError: (any Error)? = nil
        ) {
            self.codingPath = codingPath
            self.debugDescription = debugDescription
            self.underlyingError = underlyingError
        }
    }

    case invalidValue(Any, Context)
}

enum DecodingError: Error {
    struct Context: Sendable {
        let codingPath: [any CodingKey]
        let debugDescription: String
        let underlyingError: (any Error)?

        init(
            codingPath: [any CodingKey], debugDescription: String,
            underlyingError: (any Error)? = nil
        ) {
            self.codingPath = codingPath
            self.debugDescription = debugDescription
            self.underlyingError = underlyingError
        }
    }

    case typeMismatch(Any.Type, Context)
    case valueNotFound(Any.Type, Context)
    case keyNotFound(any CodingKey, Context)
    case dataCorrupted(Context)

    static func dataCorruptedError<Key: CodingKey>(
        forKey key: Key, in container: KeyedDecodingContainer<Key>, debugDescription: String
    ) -> DecodingError {
        var path: [any CodingKey] = container.codingPath
        path.append(key)
        return .dataCorrupted(Context(codingPath: path, debugDescription: debugDescription))
    }

    static func dataCorruptedError(
        in container: any UnkeyedDecodingContainer, debugDescription: String
    ) -> DecodingError {
        var path: [any CodingKey] = container.codingPath
        path.append(
            _PlainKey(name: container.currentIndex.description, number: container.currentIndex))
        return .dataCorrupted(Context(codingPath: path, debugDescription: debugDescription))
    }

    static func dataCorruptedError(
        in container: any SingleValueDecodingContainer, debugDescription: String
    ) -> DecodingError {
        .dataCorrupted(
            Context(codingPath: container.codingPath, debugDescription: debugDescription))
    }
}

/// One plain clause that says where inside a value its coding failed, and why.
func _explain(_ error: any Error) -> String {
    if let failure = error as? DecodingError {
        switch failure {
        case .typeMismatch(_, let context), .valueNotFound(_, let context),
            .keyNotFound(_, let context), .dataCorrupted(let context):
            return _located(context.debugDescription, at: context.codingPath)
        }
    }
    if let failure = error as? EncodingError, case .invalidValue(_, let context) = failure {
        return _located(context.debugDescription, at: context.codingPath)
    }
    return _describe(error, debug: false)
}

func _located(_ message: String, at path: [any CodingKey]) -> String {
    if path.isEmpty { return message }
    var text: String = "at "
    for key in path {
        if let plain = key as? _PlainKey, let number = plain.intValue {
            text += "[" + number.description + "]"
        } else {
            text += "." + key.stringValue
        }
    }
    return text + ": " + message
}
