// What every driver needs. It is a module of its own, so the user's files need not import Foundation.

#if canImport(Glibc)
@preconcurrency import Glibc
#endif
import Distributed
import Foundation

/// Reads the values of a run from a file, so that other values need no new build, and writes each
/// event as one line of JSON behind a record separator.
public final class ActorlensRun: @unchecked Sendable {
    private struct Script: Decodable {
        var calls: [Int]
        var values: [String]
    }

    private var script: Script
    private var taken = 0
    private var began = Date()
    public var system: (any Sendable)?

    public init() {
        setvbuf(stdout, nil, _IONBF, 0)
        let data = FileManager.default.contents(atPath: CommandLine.arguments[1])!
        script = try! JSONDecoder().decode(Script.self, from: data)
        report("started")
    }

    public func value<Value: Decodable>() -> Value {
        let decoder = JSONDecoder()
        decoder.userInfo[.actorSystemKey] = system
        defer { (taken, began) = (taken + 1, Date()) }
        do {
            return try decoder.decode(Value.self, from: Data(script.values[taken].utf8))
        } catch {
            report("invalid", String(taken), String(describing: error))
            exit(0)
        }
    }

    /// The program ends here after the last call, whatever tasks it has left.
    public func nextCall() -> Int {
        if script.calls.isEmpty { exit(0) }
        report("calling")
        began = Date()
        return script.calls.removeFirst()
    }

    public func returned(_ value: Void) { report("returned", "null", seconds) }

    public func returned<Value: Encodable>(_ value: Value) {
        let (encoder, seconds) = (JSONEncoder(), self.seconds)
        encoder.outputFormatting = .sortedKeys
        do {
            report("returned", String(decoding: try encoder.encode(value), as: UTF8.self), seconds)
        } catch {
            report("threw", "the result cannot be encoded as JSON: \(error)", seconds)
        }
    }

    public func threw(_ error: any Error) { report("threw", String(describing: error), seconds) }

    public func built<Value>(_ value: Value?) -> Value {
        guard let value else { failed("it returned nil") }
        return value
    }

    public func failed(_ reason: Any) -> Never {
        report("failed", String(describing: reason))
        exit(0)
    }

    private var seconds: String { String(Date().timeIntervalSince(began)) }

    private func report(_ event: String...) {
        let line = String(decoding: try! JSONEncoder().encode(event), as: UTF8.self)
        print("\u{1E}actorlens" + line)
    }
}
