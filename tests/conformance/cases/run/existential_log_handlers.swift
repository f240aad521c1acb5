import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Level: Int, Codable, Comparable, CaseIterable { case debug, info, warning, error
    static func < (a: Level, b: Level) -> Bool { a.rawValue < b.rawValue }
}

struct Message: ExpressibleByStringInterpolation, CustomStringConvertible {
    struct StringInterpolation: StringInterpolationProtocol {
        var text = ""
        init(literalCapacity: Int, interpolationCount: Int) { text.reserveCapacity(literalCapacity) }
        mutating func appendLiteral(_ literal: String) { text += literal }
        mutating func appendInterpolation(_ value: some Any) { print(value, terminator: "", to: &text) }
        mutating func appendInterpolation(secret value: any Collection) { text += String(repeating: "*", count: value.count) }
    }
    let description: String
    init(stringLiteral value: String) { description = value }
    init(stringInterpolation parts: StringInterpolation) { description = parts.text }
}

protocol Sink { mutating func write(_ level: Level, _ line: String); var lines: [String] { get } }
struct Memory: Sink { var lines: [String] = []; mutating func write(_ level: Level, _ line: String) { lines.append("[\(level)] \(line)") } }
struct Threshold<Base: Sink>: Sink {
    var base: Base
    let least: Level
    var lines: [String] { base.lines }
    mutating func write(_ level: Level, _ line: String) { if level >= least { base.write(level, line) } }
}
struct Fan: Sink {
    var sinks: [any Sink]
    var lines: [String] { sinks.flatMap(\.lines) }
    mutating func write(_ level: Level, _ line: String) { for index in sinks.indices { sinks[index].write(level, line) } }
}
extension Sink {
    func atLeast(_ level: Level) -> some Sink { Threshold(base: self, least: level) }
    mutating func log(_ level: Level, _ message: @autoclosure () -> Message, _ fields: [String: any Sendable] = [:], line: Int = #line) {
        write(level, (["\(line): \(message())"] + fields.map { "\($0)=\($1)" }.sorted()).joined(separator: " "))
    }
}
extension Sink where Self == Memory { static var memory: Self { Memory() } }

distributed actor Journal {
    var sink: any Sink = Fan(sinks: [.memory, Memory().atLeast(.warning)])

    distributed func signIn(_ user: String, password: String, level: Level) -> [String] {
        let before = sink
        sink.log(level, "\(user) used \(secret: password) at \((1, "b"))", ["tries": 2, "ok": false, "ids": [1.5], "none": Int?.none as any Sendable])
        print(before.lines.count, (sink as? Fan)?.sinks.map { type(of: $0) } ?? [])
        return sink.lines
    }
}
