// URLs, split into their parts as RFC 3986 does.

/// Each part is percent-encoded.
struct _URLParts: Hashable {
    var scheme: String? = nil
    var user: String? = nil
    var password: String? = nil
    var host: String? = nil
    var port: Int? = nil
    var path: String = ""
    var query: String? = nil
    var fragment: String? = nil
    /// They were resolved against a base, which is not kept.
    var wasRelative: Bool = false

    init() {}

    /// A part that holds a character that it may not is encoded whole, its percent signs included.
    init?(_ text: String) {
        var rest: String = text
        fragment = rest._cut(at: "#")?._repaired(.urlFragmentAllowed)
        query = rest._cut(at: "?")?._repaired(.urlQueryAllowed)
        var head: String = rest
        if let tail = head._cut(at: ":"), !head.isEmpty, !head.contains("/") {
            let allowed = CharacterSet._ascii(and: "+-.")
            guard head.first?.isLetter == true, head._consists(of: allowed) else { return nil }
            (scheme, rest) = (head, tail)
        }
        if rest.hasPrefix("//") {
            var authority = String(rest.dropFirst(2))
            rest = authority._cut(at: "/").map { "/" + $0 } ?? ""
            guard readAuthority(authority) else { return nil }
        }
        path = rest._repaired(._path)
    }

    mutating func readAuthority(_ authority: String) -> Bool {
        var name: String = authority
        if let sign = name.lastIndex(of: "@") {
            var account = String(name[..<sign])
            password = account._cut(at: ":")?._repaired(.urlPasswordAllowed)
            user = account._repaired(.urlUserAllowed)
            name = String(name[name.index(after: sign)...])
        }
        if let colon = name.lastIndex(of: ":"), !name.hasSuffix("]") {
            let digits: Substring = name[name.index(after: colon)...]
            guard digits.allSatisfy({ $0.isASCII && $0.isNumber }) else { return false }
            port = Int(digits)
            if port?.description != String(digits) { _unsupported("a port that is spelled so") }
            name = String(name[..<colon])
        }
        if !name.utf8.allSatisfy({ $0 < 128 }) { _unsupported("a host name outside ASCII") }
        host = name
        return name.hasPrefix("[") ? name.hasSuffix("]") : name._repaired(.urlUserAllowed) == name
    }

    func resolved(against base: _URLParts) -> _URLParts {
        var parts: _URLParts = host == nil ? base : self
        parts.scheme = base.scheme
        parts.fragment = fragment
        if host != nil || !path.isEmpty || query != nil { parts.query = query }
        if path.hasPrefix("/") {
            parts.path = path
        } else if !path.isEmpty {
            let folder: Substring? = base.path.lastIndex(of: "/").map { base.path[...$0] }
            parts.path = String(folder ?? (base.host == nil ? "" : "/")) + path
        }
        parts.removeDots()
        parts.wasRelative = true
        return parts
    }

    mutating func removeDots() {
        var names: [String] = []
        for name in path.components(separatedBy: "/") where name != "." {
            if name != ".." { names.append(name) } else if names.count > 1 { names.removeLast() }
        }
        if path.hasSuffix("/.") || path.hasSuffix("/..") { names.append("") }
        path = names.joined(separator: "/")
    }

    var text: String {
        var text: String = scheme.map { $0 + ":" } ?? ""
        if host != nil || user != nil || port != nil { text += "//" }
        if let user { text += user + (password.map { ":" + $0 } ?? "") + "@" }
        text += host ?? ""
        if let port { text += ":" + port.description }
        text += path
        if let query { text += "?" + query }
        if let fragment { text += "#" + fragment }
        return text
    }
}

extension String {
    /// Keeps what is before the first separator, and returns what follows it.
    mutating func _cut(at separator: Character) -> String? {
        guard let position = firstIndex(of: separator) else { return nil }
        let tail = String(self[index(after: position)...])
        self = String(self[..<position])
        return tail
    }

    func _consists(of set: CharacterSet) -> Bool { unicodeScalars.allSatisfy { set.contains($0) } }

    func _repaired(_ allowed: CharacterSet) -> String {
        let isValid: Bool = _consists(of: allowed.union(CharacterSet(charactersIn: "%")))
        return isValid && _percentDecoded != nil ? self : _percentEncoded(allowed)
    }

    func _percentEncoded(_ allowed: CharacterSet) -> String {
        var text = String()
        for byte in utf8 {
            if byte < 128 && allowed.contains(Unicode.Scalar(byte)) {
                text._append(byte: byte)
            } else {
                text._append(byte: 37)
                text._append(hexadecimal: byte, firstLetter: 65)
            }
        }
        return text
    }

    var _percentDecoded: [UInt8]? {
        var bytes: [UInt8] = []
        var offset: Int = 0
        while offset < _length {
            var byte: UInt8 = _byte(offset)
            if byte == 37 {
                guard offset + 2 < _length else { return nil }
                let high: UInt8 = _digitValue(_byte(offset + 1))
                let low: UInt8 = _digitValue(_byte(offset + 2))
                guard high < 16 && low < 16 else { return nil }
                byte = high * 16 + low
                offset += 2
            }
            bytes.append(byte)
            offset += 1
        }
        return bytes
    }
}

extension StringProtocol {
    var removingPercentEncoding: String? {
        _string._percentDecoded.flatMap { String(bytes: $0, encoding: .utf8) }
    }

    func addingPercentEncoding(withAllowedCharacters allowed: CharacterSet) -> String? {
        _string._percentEncoded(allowed)
    }
}

struct URL: Hashable, Codable, CustomStringConvertible, CustomDebugStringConvertible, Sendable {
    /// An array of one, which fits Foundation's layout and is copied on write.
    var _parts: [_URLParts]

    init(_parts parts: _URLParts) { _parts = [parts] }

    init?(string: String) {
        guard let parts = _URLParts(string) else { return nil }
        _parts = [parts]
    }

    init?(string: String, relativeTo url: URL?) {
        guard let parts = _URLParts(string) else { return nil }
        guard let url, parts.scheme == nil else {
            _parts = [parts]
            return
        }
        _parts = [parts.resolved(against: url._parts[0])]
    }

    /// No file is looked at, so only a final slash makes it a directory.
    init(fileURLWithPath path: String) {
        guard path.hasPrefix("/") else { _unsupported("a file URL with a relative path") }
        var parts = _URLParts()
        (parts.scheme, parts.host) = ("file", "")
        parts.path = path._percentEncoded(._path)
        _parts = [parts]
    }

    init(filePath path: String) { self.init(fileURLWithPath: path) }

    var absoluteString: String { _parts[0].text }
    var absoluteURL: URL { URL(string: absoluteString)! }
    var debugDescription: String { description }

    var description: String {
        if _parts[0].wasRelative { _unsupported("the description of a URL that has a base") }
        return absoluteString
    }
    var scheme: String? { _parts[0].scheme }
    var user: String? { _parts[0].user?.removingPercentEncoding }
    var password: String? { _parts[0].password }
    var port: Int? { _parts[0].port }
    var query: String? { _parts[0].query }
    var fragment: String? { _parts[0].fragment }
    var isFileURL: Bool { scheme?.lowercased() == "file" }
    var hasDirectoryPath: Bool { _parts[0].path.hasSuffix("/") }

    var host: String? {
        guard let name = _parts[0].host else { return nil }
        return name.hasPrefix("[")
            ? String(name.dropFirst().dropLast()) : name.removingPercentEncoding
    }

    /// Without final slashes, unless it is the root.
    var _trimmedPath: String {
        var text: String = _parts[0].path
        while text.count > 1 && text.hasSuffix("/") { text.removeLast() }
        return text
    }

    /// An encoded slash stays encoded.
    var path: String {
        _trimmedPath.replacingOccurrences(of: "%2F", with: "%252F").removingPercentEncoding ?? ""
    }

    func _shown(_ part: String?, _ encoded: Bool) -> String? {
        encoded ? part : part?.removingPercentEncoding
    }

    func path(percentEncoded: Bool = true) -> String { _shown(_parts[0].path, percentEncoded) ?? "" }
    func query(percentEncoded: Bool = true) -> String? { _shown(query, percentEncoded) }
    func fragment(percentEncoded: Bool = true) -> String? { _shown(fragment, percentEncoded) }
    func user(percentEncoded: Bool = true) -> String? { _shown(_parts[0].user, percentEncoded) }

    func host(percentEncoded: Bool = true) -> String? {
        percentEncoded && _parts[0].host?.hasPrefix("[") == false ? _parts[0].host : host
    }

    var pathComponents: [String] {
        let names: [String] = _trimmedPath.split(separator: "/").compactMap {
            $0.removingPercentEncoding
        }
        return path.hasPrefix("/") ? ["/"] + names : names
    }

    var standardized: URL {
        var parts: _URLParts = _parts[0]
        guard parts.path.first ?? "/" == "/" else {
            let steps: [String] = parts.path.components(separatedBy: "/")
            if steps.allSatisfy({ $0 != "." && $0 != ".." && $0 != "" }) { return self }
            _unsupported("standardizing a relative path")
        }
        parts.removeDots()
        return URL(_parts: parts)
    }

    var lastPathComponent: String { pathComponents.last ?? "" }

    var pathExtension: String {
        let name: String = lastPathComponent
        guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return "" }
        return String(name[name.index(after: dot)...])
    }

    func _with(path: String) -> URL {
        var copy: URL = self
        copy._parts[0].path = path
        return copy
    }

    func appendingPathComponent(_ pathComponent: String, isDirectory: Bool = false) -> URL {
        var name: String = pathComponent._percentEncoded(._path)
        if name.hasPrefix("/") { name.removeFirst() }
        let text: String = _parts[0].path + (hasDirectoryPath ? "" : "/") + name
        return _with(path: isDirectory && !text.hasSuffix("/") ? text + "/" : text)
    }

    func appending<S: StringProtocol>(path: S) -> URL { appendingPathComponent(path._string) }

    func appending(queryItems: [URLQueryItem]) -> URL {
        var components = URLComponents(_parts: _parts[0])
        components.queryItems = (components.queryItems ?? []) + queryItems
        return URL(_parts: components._parts[0])
    }

    func appendingPathExtension(_ pathExtension: String) -> URL {
        if pathExtension.isEmpty || path.isEmpty { return self }
        let suffix: String = "." + pathExtension._percentEncoded(._path)
        return _with(path: _trimmedPath + suffix + (hasDirectoryPath ? "/" : ""))
    }

    func deletingPathExtension() -> URL {
        guard !pathExtension.isEmpty, let dot = _trimmedPath.lastIndex(of: ".") else { return self }
        return _with(path: String(_trimmedPath[..<dot]) + (hasDirectoryPath ? "/" : ""))
    }

    func deletingLastPathComponent() -> URL {
        guard let slash = _trimmedPath.lastIndex(of: "/"), !lastPathComponent.hasSuffix(".") else {
            _unsupported("deleting the last component of this path")
        }
        return _with(path: String(_trimmedPath[...slash]))
    }

    mutating func appendPathComponent(_ pathComponent: String, isDirectory: Bool = false) {
        self = appendingPathComponent(pathComponent, isDirectory: isDirectory)
    }

    mutating func appendPathExtension(_ pathExtension: String) {
        self = appendingPathExtension(pathExtension)
    }

    mutating func append<S: StringProtocol>(path: S) { self = appending(path: path) }
    mutating func append(queryItems: [URLQueryItem]) { self = appending(queryItems: queryItems) }
    mutating func deleteLastPathComponent() { self = deletingLastPathComponent() }
    mutating func deletePathExtension() { self = deletingPathExtension() }

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: _PlainKey.self)
        if container.contains(_PlainKey(name: "base", number: nil)) {
            _unsupported("a URL that is relative to another")
        }
        let text: String = try container._decode(_PlainKey(name: "relative", number: nil))
        guard let url = URL(string: text) else { throw decoder._corrupted("expected a URL") }
        self = url
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: _PlainKey.self)
        try container.encode(description, forKey: _PlainKey(name: "relative", number: nil))
    }
}

extension URL: _SpecialInJSON {
    static func _read(at place: _CodingPlace) throws -> Any {
        guard let url = URL(string: try String(_at: place)) else {
            throw place.corrupted(place.unexpected("a URL"))
        }
        return url
    }

    func _write(at place: _CodingPlace) throws { place.write(.string, absoluteString) }
}
