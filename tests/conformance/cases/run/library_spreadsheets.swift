import Distributed
import Foundation

enum Value: Codable, CustomStringConvertible {
    case number(Double), text(String), error(String)
    var number: Double? { if case .number(let n) = self { n } else { nil } }
    var description: String {
        switch self {
        case .number(let n): n.formatted(.number.precision(.fractionLength(0...2)))
        case .text(let t): t
        case .error(let e): "#\(e)!"
        }
    }
}

distributed actor Sheet {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var cells: [String: String] = [:]

    distributed func set(_ entries: [String: String]) { cells.merge(entries) { _, new in new } }

    private func expand(_ reference: Substring) -> [String] {
        let ends = reference.split(separator: ":")
        guard ends.count == 2, let a = Int(ends[0].drop(while: \.isLetter)),
            let b = Int(ends[1].drop(while: \.isLetter))
        else { return [String(reference)] }
        return (a...b).map { "\(ends[0].prefix(1))\($0)" }
    }

    private func value(_ name: String, visiting: Set<String> = []) -> Value {
        guard let raw = cells[name] else { return .number(0) }
        guard raw.first == "=" else { return Double(raw).map(Value.number) ?? .text(raw) }
        guard !visiting.contains(name) else { return .error("CYCLE") }
        guard let open = raw.firstIndex(of: "("), let close = raw.lastIndex(of: ")") else {
            return .error("SYNTAX")
        }
        let inputs = raw[open..<close].dropFirst().split(separator: ",").flatMap(expand).map {
            value($0, visiting: visiting.union([name]))
        }
        for case .error(let reason) in inputs { return .error(reason) }
        let numbers = inputs.compactMap(\.number)
        switch raw[..<open].dropFirst() {
        case "SUM": return .number(numbers.reduce(0, +))
        case "AVG": return .number(numbers.reduce(0, +) / Double(numbers.count))
        case "MAX": return numbers.max().map { .number($0) } ?? .error("EMPTY")
        default: return .error("NAME")
        }
    }

    distributed func show() -> [String] {
        cells.keys.sorted { $0.compare($1, options: .numeric) == .orderedAscending }.map {
            "\($0)=\(value($0))"
        }
    }
}
