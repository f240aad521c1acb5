import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@resultBuilder enum Steps {
    static func buildExpression(_ step: Step) -> [Step] { [step] }
    static func buildExpression(_ name: String) -> [Step] { [Step(name) { $0.append(name) }] }
    static func buildBlock(_ parts: [Step]...) -> [Step] { Array(parts.joined()) }
    static func buildOptional(_ part: [Step]?) -> [Step] { part ?? [] }
    static func buildEither(first: [Step]) -> [Step] { first }
    static func buildEither(second: [Step]) -> [Step] { second }
    static func buildArray(_ parts: [[Step]]) -> [Step] { parts.flatMap { $0 } }
}

struct Step {
    let name: String
    let run: (inout [String]) throws -> Void
    var undo: (inout [String]) -> Void = { _ = $0.popLast() }
    init(_ name: String, run: @escaping (inout [String]) throws -> Void) { self.name = name; self.run = run }
    func retrying(_ times: Int) -> Step {
        Step("\(name)×\(times)") { log in
            for attempt in 1... {
                do { return try run(&log) } catch where attempt < times { print("retry", attempt) }
            }
        }
    }
}
struct Flaky: Error { let left: Int }

func saga(@Steps _ steps: () -> [Step]) -> (log: [String], failure: (any Error)?) {
    var log: [String] = [], undoing: [(inout [String]) -> Void] = []
    for step in steps() {
        do { try step.run(&log); undoing.insert(step.undo, at: 0) } catch {
            undoing.prefix(2).forEach { $0(&log) }
            return (log, error)
        }
    }
    return (log, nil)
}

distributed actor Planner {
    distributed func deploy(to hosts: [String], failures: Int, note: String?) -> [String] {
        var left = failures
        let (log, failure) = saga {
            "build"
            if let note { "note \(note)" }
            for (index, host) in hosts.enumerated() where !host.isEmpty {
                if index.isMultiple(of: 2) { "copy \(host)" } else { Step("link") { $0 += ["link", host] } }
            }
            Step("switch") { log in
                left -= 1
                if left >= 0 { throw Flaky(left: left) }
                log.append("live")
            }.retrying(3)
        }
        return log + [failure.map { "\($0)" } ?? "ok"]
    }
}
