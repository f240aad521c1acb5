// The JSON coders and their strategies. Keys are always sorted, which Swift allows.

class JSONEncoder {
    struct OutputFormatting: OptionSet, Sendable {
        typealias RawValue = UInt

        let rawValue: UInt

        init(rawValue: UInt) { self.rawValue = rawValue }

        static var prettyPrinted: OutputFormatting { OutputFormatting(rawValue: 1) }
        static var sortedKeys: OutputFormatting { OutputFormatting(rawValue: 2) }
        static var withoutEscapingSlashes: OutputFormatting { OutputFormatting(rawValue: 8) }
    }

    enum KeyEncodingStrategy: Sendable {
        case useDefaultKeys
        case convertToSnakeCase
        case custom(@Sendable ([any CodingKey]) -> any CodingKey)
    }

    enum DateEncodingStrategy: Sendable {
        case deferredToDate
        case secondsSince1970
        case millisecondsSince1970
        case iso8601
        case formatted(DateFormatter)
        case custom(@Sendable (Date, any Encoder) throws -> Void)

        func _write(_ date: Date, at place: _CodingPlace) throws {
            switch self {
            case .deferredToDate: try place.encode(date._time)
            case .secondsSince1970: try place.encode(date.timeIntervalSince1970)
            case .millisecondsSince1970: try place.encode(date.timeIntervalSince1970 * 1000)
            case .iso8601: try place.encode(date.ISO8601Format())
            case .formatted(let formatter): try place.encode(formatter.string(from: date))
            case .custom(let write): try write(date, _JSONEncoder(_place: place))
            }
        }
    }

    enum DataEncodingStrategy: Sendable {
        case deferredToData
        case base64
        case custom(@Sendable (Data, any Encoder) throws -> Void)

        func _write(_ data: Data, at place: _CodingPlace) throws {
            switch self {
            case .deferredToData: try place.encode(data._bytes)
            case .base64: try place.encode(data.base64EncodedString())
            case .custom(let write): try write(data, _JSONEncoder(_place: place))
            }
        }
    }

    enum NonConformingFloatEncodingStrategy: Sendable {
        case `throw`
        case convertToString(positiveInfinity: String, negativeInfinity: String, nan: String)
    }

    let _strategies: _Strategies = _Strategies()

    var keyEncodingStrategy: KeyEncodingStrategy = .useDefaultKeys {
        didSet {
            switch keyEncodingStrategy {
            case .useDefaultKeys: _strategies.rename = nil
            case .convertToSnakeCase: _strategies.rename = { _snakeCased($0.last!.stringValue) }
            case .custom(let rename): _strategies.rename = { rename($0).stringValue }
            }
        }
    }

    var dateEncodingStrategy: DateEncodingStrategy = .deferredToDate {
        didSet {
            let strategy: DateEncodingStrategy = dateEncodingStrategy
            _strategies.writeDate = {
                try strategy._write(Date(timeIntervalSinceReferenceDate: $0), at: $1)
            }
        }
    }

    var dataEncodingStrategy: DataEncodingStrategy = .base64 {
        didSet {
            let strategy: DataEncodingStrategy = dataEncodingStrategy
            _strategies.writeBytes = { try strategy._write(Data($0), at: $1) }
        }
    }

    var nonConformingFloatEncodingStrategy: NonConformingFloatEncodingStrategy = .throw {
        didSet {
            switch nonConformingFloatEncodingStrategy {
            case .throw: _strategies.nonFinite = []
            case .convertToString(let above, let below, let nan):
                _strategies.nonFinite = [above, below, nan]
            }
        }
    }

    var outputFormatting: OutputFormatting = OutputFormatting(rawValue: 0)
    var userInfo: [CodingUserInfoKey: Any] = [:]

    init() {}

    func encode<T: Encodable>(_ value: T) throws -> Data {
        let root = _CodingPlace(root: _JSON(.unset, String()), info: _UserInfo(userInfo))
        root.strategies = _strategies
        let tree: _JSON = try _encodeTree(value, at: root)
        var text = String()
        tree.write(
            to: &text, newline: outputFormatting.contains(.prettyPrinted) ? "\n" : "",
            escapesSlashes: !outputFormatting.contains(.withoutEscapingSlashes))
        return Data(text.utf8)
    }
}

class JSONDecoder {
    enum KeyDecodingStrategy: Sendable {
        case useDefaultKeys
        case convertFromSnakeCase
        case custom(@Sendable ([any CodingKey]) -> any CodingKey)
    }

    enum DateDecodingStrategy: Sendable {
        case deferredToDate
        case secondsSince1970
        case millisecondsSince1970
        case iso8601
        case formatted(DateFormatter)
        case custom(@Sendable (any Decoder) throws -> Date)

        func _read(at place: _CodingPlace) throws -> Date {
            let date: Date?
            switch self {
            case .deferredToDate: date = try Date(from: _JSONDecoder(_place: place))
            case .secondsSince1970: date = Date(timeIntervalSince1970: try Double(_at: place))
            case .millisecondsSince1970:
                date = Date(timeIntervalSince1970: try Double(_at: place) / 1000)
            case .iso8601: date = ISO8601DateFormatter().date(from: try String(_at: place))
            case .formatted(let formatter): date = formatter.date(from: try String(_at: place))
            case .custom(let read): date = try read(_JSONDecoder(_place: place))
            }
            guard let date else { throw place.corrupted(place.unexpected("a date")) }
            return date
        }
    }

    enum DataDecodingStrategy: Sendable {
        case deferredToData
        case base64
        case custom(@Sendable (any Decoder) throws -> Data)
    }

    enum NonConformingFloatDecodingStrategy: Sendable {
        case `throw`
        case convertFromString(positiveInfinity: String, negativeInfinity: String, nan: String)
    }

    let _strategies: _Strategies = _Strategies()

    var keyDecodingStrategy: KeyDecodingStrategy = .useDefaultKeys {
        didSet {
            switch keyDecodingStrategy {
            case .useDefaultKeys: _strategies.rename = nil
            case .convertFromSnakeCase: _strategies.rename = { _camelCased($0.last!.stringValue) }
            case .custom(let rename): _strategies.rename = { rename($0).stringValue }
            }
        }
    }

    var dateDecodingStrategy: DateDecodingStrategy = .deferredToDate {
        didSet {
            let strategy: DateDecodingStrategy = dateDecodingStrategy
            _strategies.readDate = { try strategy._read(at: $0)._time }
        }
    }

    var dataDecodingStrategy: DataDecodingStrategy = .base64 {
        didSet {
            switch dataDecodingStrategy {
            case .deferredToData: _strategies.readBytes = { try $0.decode() }
            case .base64: _strategies.readBytes = nil
            case .custom(let read):
                _strategies.readBytes = { try read(_JSONDecoder(_place: $0))._bytes }
            }
        }
    }

    var nonConformingFloatDecodingStrategy: NonConformingFloatDecodingStrategy = .throw {
        didSet {
            switch nonConformingFloatDecodingStrategy {
            case .throw: _strategies.nonFinite = []
            case .convertFromString(let above, let below, let nan):
                _strategies.nonFinite = [above, below, nan]
            }
        }
    }

    var userInfo: [CodingUserInfoKey: Any] = [:]

    init() {}

    func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        guard let text = String(data: data, encoding: .utf8) else {
            let start = _CodingPlace(root: _JSON(.unset, String()), info: nil)
            throw start.corrupted("the bytes are not UTF-8")
        }
        let root = _CodingPlace(root: try _parseJSON(text), info: _UserInfo(userInfo))
        root.strategies = _strategies
        return try root.decode()
    }
}

/// A word begins at a capital. Of several capitals, the one before a small letter begins the next.
func _snakeCased(_ name: String) -> String {
    let letters = Array<Character>(name)
    var starts: [Int] = []
    var next: Int = 1
    while next < letters.count, let capital = letters[next...].firstIndex(where: { $0.isUppercase })
    {
        starts.append(capital)
        guard let small = letters[capital...].firstIndex(where: { $0.isLowercase }) else { break }
        if small > capital + 1 { starts.append(small - 1) }
        next = small + 1
    }
    var text = String()
    for offset in letters.indices {
        text += (starts.contains(offset) ? "_" : "") + letters[offset].lowercased()
    }
    return text
}

/// Underscores at either end stay.
func _camelCased(_ name: String) -> String {
    let words: [Substring] = name.split(separator: "_")
    guard words.count > 1 else { return name }
    var text: String = name[..<words[0].endIndex].lowercased()
    for word in words[1...] { text += word.capitalized }
    return text + String(name[words[words.count - 1].endIndex...])
}
