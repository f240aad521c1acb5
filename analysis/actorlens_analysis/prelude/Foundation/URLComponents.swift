// A URL whose parts can be changed.

struct URLQueryItem: Hashable, CustomStringConvertible, CustomDebugStringConvertible, Sendable {
    var name: String
    var value: String?

    init(name: String, value: String?) {
        self.name = name
        self.value = value
    }

    var description: String { name + (value.map { "=" + $0 } ?? "") }
    var debugDescription: String { description }
}

struct URLComponents: _DeclaredValue {
    /// An array of one, which fits Foundation's layout and is copied on write.
    var _parts: [_URLParts]

    init(_parts parts: _URLParts) { _parts = [parts] }
    init() { _parts = [_URLParts()] }
    init?(url: URL, resolvingAgainstBaseURL resolve: Bool) {
        self.init(string: resolve ? url.absoluteString : url.description)
    }

    init?(string: String) {
        guard let parts = _URLParts(string) else { return nil }
        _parts = [parts]
    }

    /// Nil if the path could be taken for part of the host, or for a host.
    var url: URL? {
        let fits: Bool = host == nil ? !path.hasPrefix("//") : path.isEmpty || path.hasPrefix("/")
        return fits ? URL(_parts: _parts[0]) : nil
    }

    var string: String? { url?.absoluteString }
    var description: String { url!.absoluteString }

    func hash(into hasher: inout Hasher) { _parts.hash(into: &hasher) }
    static func == (lhs: URLComponents, rhs: URLComponents) -> Bool { lhs._parts == rhs._parts }

    var queryItems: [URLQueryItem]? {
        get {
            guard let text = _parts[0].query else { return nil }
            if text.isEmpty { return [] }
            return text.components(separatedBy: "&").map { (pair: String) -> URLQueryItem in
                var name: String = pair
                let value: String? = name._cut(at: "=")?.removingPercentEncoding
                return URLQueryItem(name: name.removingPercentEncoding ?? "", value: value)
            }
        }
        set {
            let allowed = CharacterSet.urlQueryAllowed.subtracting(CharacterSet(charactersIn: "&="))
            _parts[0].query = newValue?.map { (item: URLQueryItem) -> String in
                let value: String? = item.value?._percentEncoded(allowed)
                return URLQueryItem(name: item.name._percentEncoded(allowed), value: value)
                    .description
            }.joined(separator: "&")
        }
    }

    var path: String {
        get { _parts[0].path.removingPercentEncoding ?? "" }
        set { _parts[0].path = newValue._percentEncoded(._path) }
    }

    var scheme: String? {
        get { _parts[0].scheme }
        set { _parts[0].scheme = newValue }
    }

    var port: Int? {
        get { _parts[0].port }
        set { _parts[0].port = newValue }
    }

    var percentEncodedPath: String {
        get { _parts[0].path }
        set { _parts[0].path = newValue }
    }

    var percentEncodedQuery: String? {
        get { _parts[0].query }
        set { _parts[0].query = newValue }
    }

    var user: String? {
        get { _parts[0].user?.removingPercentEncoding }
        set { _parts[0].user = newValue?._percentEncoded(.urlUserAllowed) }
    }

    var password: String? {
        get { _parts[0].password?.removingPercentEncoding }
        set { _parts[0].password = newValue?._percentEncoded(.urlPasswordAllowed) }
    }

    var host: String? {
        get { _parts[0].host?.removingPercentEncoding }
        set { _parts[0].host = newValue?._percentEncoded(.urlHostAllowed) }
    }

    var query: String? {
        get { _parts[0].query?.removingPercentEncoding }
        set { _parts[0].query = newValue?._percentEncoded(.urlQueryAllowed) }
    }

    var fragment: String? {
        get { _parts[0].fragment?.removingPercentEncoding }
        set { _parts[0].fragment = newValue?._percentEncoded(.urlFragmentAllowed) }
    }
}
