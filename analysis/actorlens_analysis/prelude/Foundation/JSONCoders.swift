// The JSON coders, with their default strategies. Keys are always sorted, which Swift allows.

class JSONEncoder {
    struct OutputFormatting: OptionSet, Sendable {
        typealias RawValue = UInt

        let rawValue: UInt

        init(rawValue: UInt) { self.rawValue = rawValue }

        static var prettyPrinted: OutputFormatting { OutputFormatting(rawValue: 1) }
        static var sortedKeys: OutputFormatting { OutputFormatting(rawValue: 2) }
        static var withoutEscapingSlashes: OutputFormatting { OutputFormatting(rawValue: 8) }
    }

    var outputFormatting: OutputFormatting = OutputFormatting(rawValue: 0)
    var userInfo: [CodingUserInfoKey: Any] = [:]

    init() {}

    func encode<T: Encodable>(_ value: T) throws -> Data {
        let tree: _JSON = try _encodeTree(value, info: _UserInfo(userInfo))
        var text = String()
        tree.write(
            to: &text, newline: outputFormatting.contains(.prettyPrinted) ? "\n" : "",
            escapesSlashes: !outputFormatting.contains(.withoutEscapingSlashes))
        return Data(text.utf8)
    }
}

class JSONDecoder {
    var userInfo: [CodingUserInfoKey: Any] = [:]

    init() {}

    func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        guard let text = String(data: data, encoding: .utf8) else {
            let start = _CodingPlace(root: _JSON(.unset, String()), info: nil)
            throw start.corrupted("the bytes are not UTF-8")
        }
        return try _CodingPlace(root: _parseJSON(text), info: _UserInfo(userInfo)).decode()
    }
}
