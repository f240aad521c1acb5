import Distributed
import Foundation

struct BadField: LocalizedError {
    let field: Substring
    var errorDescription: String? { "bad field \(field.debugDescription)" }
}

distributed actor Scheduler {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private func values(_ field: Substring, in range: ClosedRange<Int>) throws -> IndexSet {
        var set = IndexSet()
        for item in field.split(separator: ",") {
            let parts = item.split(separator: "/")
            let step = parts.count > 1 ? Int(parts[1]) : 1
            let ends =
                parts[0] == "*"
                ? [range.lowerBound, range.upperBound]
                : parts[0].split(separator: "-").compactMap { Int($0) }
            guard let step, let first = ends.first, let last = ends.last,
                ends.allSatisfy(range.contains)
            else { throw BadField(field: item) }
            stride(from: first, through: last, by: step).forEach { set.insert($0) }
        }
        return set
    }

    distributed func next(_ count: Int, of rule: String, after start: Date) -> [String] {
        var calendar = Calendar(identifier: .iso8601)
        calendar.timeZone = TimeZone(abbreviation: "UTC")!
        do {
            let fields = try zip(rule.split(separator: " "), [0...59, 0...23, 1...7]).map(values)
            let minutes = sequence(first: start) {
                calendar.date(byAdding: .minute, value: 5, to: $0)
            }
            let due = minutes.lazy.filter { date in
                zip(fields, [Calendar.Component.minute, .hour, .weekday]).allSatisfy {
                    $0.contains(calendar.component($1, from: date))
                }
            }
            return due.prefix(count).map(\.description)
        } catch {
            return [error.localizedDescription]
        }
    }

    distributed func humanize(_ seconds: Int) -> String {
        var rest = seconds
        let parts = [("day", 86400), ("hour", 3600), ("minute", 60)].compactMap {
            name, size -> String? in
            defer { rest %= size }
            return rest >= size ? "\(rest / size) \(name)\(rest / size == 1 ? "" : "s")" : nil
        }
        return parts.count > 1
            ? parts.dropLast().joined(separator: ", ") + " and " + parts.last!
            : parts.first ?? "now"
    }
}
