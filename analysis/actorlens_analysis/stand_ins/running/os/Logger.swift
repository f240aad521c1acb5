// In place of Apple's unified logging: a logger that prints every level, and hides nothing.

public struct OSLogPrivacy {
    public static let auto = OSLogPrivacy()
    public static let `public` = OSLogPrivacy()
    public static let `private` = OSLogPrivacy()
    public static let sensitive = OSLogPrivacy()
}

public struct OSLogMessage: ExpressibleByStringInterpolation {
    public struct StringInterpolation: StringInterpolationProtocol {
        var text: String = ""

        public init(literalCapacity: Int, interpolationCount: Int) {}

        public mutating func appendLiteral(_ literal: String) { text += literal }

        public mutating func appendInterpolation<Value>(
            _ value: Value, privacy: OSLogPrivacy = .auto
        ) { text += String(describing: value) }
    }

    let text: String

    public init(stringLiteral value: String) { text = value }
    public init(stringInterpolation parts: StringInterpolation) { text = parts.text }
}

public enum OSLogType { case `default`, debug, info, error, fault }

public struct Logger: Sendable {
    let category: String

    public init() { category = "default" }
    public init(subsystem: String, category: String) { self.category = category }

    public func log(level: OSLogType, _ message: OSLogMessage) { write("\(level)", message) }
    public func log(_ message: OSLogMessage) { write("default", message) }
    public func trace(_ message: OSLogMessage) { write("trace", message) }
    public func debug(_ message: OSLogMessage) { write("debug", message) }
    public func info(_ message: OSLogMessage) { write("info", message) }
    public func notice(_ message: OSLogMessage) { write("notice", message) }
    public func warning(_ message: OSLogMessage) { write("warning", message) }
    public func error(_ message: OSLogMessage) { write("error", message) }
    public func critical(_ message: OSLogMessage) { write("critical", message) }
    public func fault(_ message: OSLogMessage) { write("fault", message) }

    func write(_ level: String, _ message: OSLogMessage) {
        print("\(level) \(category): \(message.text)")
    }
}
