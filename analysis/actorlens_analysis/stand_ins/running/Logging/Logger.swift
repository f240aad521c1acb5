// In place of apple/swift-log: a logger that prints one line, with no time in it.

public struct Logger: Sendable {
    public typealias Metadata = [String: MetadataValue]

    public enum Level: String, Codable, CaseIterable, Comparable, Sendable {
        case trace, debug, info, notice, warning, error, critical

        public static func < (lhs: Level, rhs: Level) -> Bool {
            Builtin.caseNumber(lhs) < Builtin.caseNumber(rhs)
        }
    }

    public struct Message: ExpressibleByStringInterpolation, CustomStringConvertible, Equatable {
        public let description: String

        public init(stringLiteral value: String) { description = value }
    }

    public enum MetadataValue: ExpressibleByStringInterpolation, CustomStringConvertible {
        case string(String)
        case stringConvertible(any CustomStringConvertible)
        case dictionary(Metadata)
        case array([MetadataValue])

        public init(stringLiteral value: String) { self = .string(value) }

        public var description: String {
            switch self {
            case .string(let text): return text
            case .stringConvertible(let value): return value.description
            case .dictionary(let entries): return entries.mapValues { $0.description }.description
            case .array(let items): return items.map { $0.description }.description
            }
        }
    }

    public let label: String
    public var logLevel: Level = .info
    var metadata: Metadata = [:]

    public init(label: String) { self.label = label }

    public subscript(metadataKey key: String) -> MetadataValue? {
        get { metadata[key] }
        set { metadata[key] = newValue }
    }

    public func log(
        level: Level, _ message: @autoclosure () -> Message,
        metadata more: @autoclosure () -> Metadata? = nil, source: String? = nil,
        file: String = "", function: String = "", line: UInt = 0
    ) {
        guard level >= logLevel else { return }
        var text: String = "\(level.rawValue) \(label): \(message().description)"
        let all: Metadata = metadata.merging(more() ?? [:]) { $1 }
        for key in all.keys.sorted() { text += " \(key)=\(all[key]!.description)" }
        print(text)
    }
}

extension Logger.MetadataValue: ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
    public init(arrayLiteral items: Logger.MetadataValue...) { self = .array(items) }

    public init(dictionaryLiteral entries: (String, Logger.MetadataValue)...) {
        self = .dictionary(Logger.Metadata(uniqueKeysWithValues: entries))
    }
}

extension Logger {
    public func trace(
        _ message: @autoclosure () -> Message, metadata: @autoclosure () -> Metadata? = nil,
        source: String? = nil, file: String = "", function: String = "", line: UInt = 0
    ) { log(level: .trace, message(), metadata: metadata()) }

    public func debug(
        _ message: @autoclosure () -> Message, metadata: @autoclosure () -> Metadata? = nil,
        source: String? = nil, file: String = "", function: String = "", line: UInt = 0
    ) { log(level: .debug, message(), metadata: metadata()) }

    public func info(
        _ message: @autoclosure () -> Message, metadata: @autoclosure () -> Metadata? = nil,
        source: String? = nil, file: String = "", function: String = "", line: UInt = 0
    ) { log(level: .info, message(), metadata: metadata()) }

    public func notice(
        _ message: @autoclosure () -> Message, metadata: @autoclosure () -> Metadata? = nil,
        source: String? = nil, file: String = "", function: String = "", line: UInt = 0
    ) { log(level: .notice, message(), metadata: metadata()) }

    public func warning(
        _ message: @autoclosure () -> Message, metadata: @autoclosure () -> Metadata? = nil,
        source: String? = nil, file: String = "", function: String = "", line: UInt = 0
    ) { log(level: .warning, message(), metadata: metadata()) }

    public func error(
        _ message: @autoclosure () -> Message, metadata: @autoclosure () -> Metadata? = nil,
        source: String? = nil, file: String = "", function: String = "", line: UInt = 0
    ) { log(level: .error, message(), metadata: metadata()) }

    public func critical(
        _ message: @autoclosure () -> Message, metadata: @autoclosure () -> Metadata? = nil,
        source: String? = nil, file: String = "", function: String = "", line: UInt = 0
    ) { log(level: .critical, message(), metadata: metadata()) }
}
