import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Step: Codable, Equatable { case keep(Int), insert(String), delete(Int) }
struct Edit: Codable { let base: Int; var steps: [Step] }
enum EditError: Error { case pastTheEnd(needs: Int, has: Int), future(Int) }

extension Array where Element == Step {
    func applied(to text: String) throws -> String {
        var rest = Substring(text), result = ""
        for step in self {
            switch step {
            case .insert(let new): result += new
            case .keep(let count), .delete(let count):
                guard let end = rest.index(rest.startIndex, offsetBy: count, limitedBy: rest.endIndex) else { throw EditError.pastTheEnd(needs: count, has: rest.count) }
                if case .keep = step { result += rest[..<end] }
                rest = rest[end...]
            }
        }
        return result + rest
    }

    func shifting(_ position: Int) -> Int {
        var seen = 0, moved = position
        for step in self where seen <= position {
            switch step {
            case .keep(let count): seen += count
            case .insert(let new): moved += new.count
            case .delete(let count): moved -= Swift.min(count, position - seen); seen += count
            }
        }
        return moved
    }
}

distributed actor Editor {
    var text = ""
    var log: [[Step]] = []

    distributed func submit(_ edit: Edit) throws -> String {
        guard edit.base <= log.count else { throw EditError.future(edit.base) }
        var steps = edit.steps
        if case .keep(let start)? = steps.first { steps[0] = .keep(log[edit.base...].reduce(start) { $1.shifting($0) }) }
        text = try steps.applied(to: text)
        log.append(steps)
        return text
    }

    distributed func locate(_ needle: String) -> [Int]? {
        guard let range = text.range(of: needle, options: .backwards) else { return nil }
        let before = text[..<range.lowerBound]
        let lineStart = before.lastIndex(where: \.isNewline).map(before.index(after:)) ?? before.startIndex
        return [before.filter(\.isNewline).count + 1, before[lineStart...].count + 1, range.lowerBound.utf16Offset(in: text), before.utf8.count]
    }
}
