import Distributed

class EditorError: Error, CustomStringConvertible {
    var description: String { "editor error" }
}
final class RangeError: EditorError {
    let index: Int
    init(_ index: Int) { self.index = index }
    override var description: String { "bad index \(index)" }
}

protocol Command {
    func apply(to text: inout [Character]) throws -> any Command
}

struct Insert: Command, Equatable {
    var text: String
    var at: Int
    func apply(to target: inout [Character]) throws -> any Command {
        guard 0...target.count ~= at else { throw RangeError(at) as EditorError }
        target.insert(contentsOf: text, at: at)
        return Delete(range: at..<at + text.count)
    }
}

struct Delete: Command, Equatable {
    var range: Range<Int>
    func apply(to target: inout [Character]) throws -> any Command {
        guard range.upperBound <= target.count else { throw EditorError() }
        defer { target.removeSubrange(range) }
        return Insert(text: String(target[range]), at: range.lowerBound)
    }
}

extension Array: Command where Element == any Command {
    func apply(to text: inout [Character]) throws -> any Command {
        try Array(map { try $0.apply(to: &text) }.reversed())
    }
}

extension Command where Self == Insert {
    static func insert(_ text: String, at index: Int = 0) -> Insert { Insert(text: text, at: index) }
}
extension Command where Self == Delete {
    static func delete(_ range: Range<Int>) -> Self { Delete(range: range) }
}

extension Equatable {
    func isEqual(to other: any Equatable) -> Bool { self == other as? Self }
}

distributed actor Editor {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var text: [Character] = []
    var undo: [any Command] = []

    func perform(_ command: some Command) throws { undo.append(try command.apply(to: &text)) }

    distributed func edit() throws -> [String] {
        try perform(.insert("hello"))
        let batch: [any Command] = [.delete(0..<1), .insert("J")]
        try perform(batch)
        var states = [String(text)]
        print((undo[0] as? any Equatable)?.isEqual(to: Delete(range: 0..<5)) ?? false)
        while let last = undo.popLast() {
            _ = try last.apply(to: &text)
            states.append(String(text))
        }
        return states
    }

    distributed func failures() -> [String] {
        let commands: [Command] = [Insert(text: "x", at: 9), Delete(range: 0..<3)]
        return commands.map { command in
            do { try perform(command); return "ok" }
            catch let error as RangeError { return "range \(error.index): \(error)" }
            catch { return "\(type(of: error)): \(error)" }
        }
    }
}
