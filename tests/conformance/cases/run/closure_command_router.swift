import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Context { let user: String; var words: ArraySlice<Substring>; var replies: [String] = [] }
enum UsageError: Error { case missing(String), notA(String, Substring) }

extension Context {
    mutating func next<Value: LosslessStringConvertible>(_ name: String, as _: Value.Type = Value.self) throws -> Value {
        guard let word = words.popFirst() else { throw UsageError.missing(name) }
        guard let value = Value(String(word)) else { throw UsageError.notA("\(Value.self)", word) }
        return value
    }
}

struct Commands {
    typealias Action = (inout Context) throws -> Void
    private var actions: [String: Action] = [:]
    var names: [String] { actions.keys.sorted() }
    subscript(names: String...) -> Action? {
        get { names.lazy.compactMap { actions[$0] }.first }
        set { for name in names { actions[name] = newValue } }
    }
}

func only(_ users: Set<String>, _ action: @escaping Commands.Action) -> Commands.Action {
    { context in users.contains(context.user) ? try action(&context) : context.replies.append("not for \(context.user)") }
}

distributed actor Bot {
    distributed func chat(as user: String, _ lines: [String]) -> [String] {
        var karma: [String: Int] = [:]
        var commands = Commands()
        commands["add", "+"] = { $0.replies.append(String(try $0.next("a", as: Double.self) + $0.next("b"))) }
        commands["give"] = only(["root"]) { context in
            let name: String = try context.next("name")
            karma[name, default: 0] += (try? context.next("amount")) ?? 1
            context.replies.append("\(name) has \(karma[name]!)")
        }
        commands["help"] = { [names = commands.names] in $0.replies += names }
        return lines.flatMap { line -> [String] in
            var context = Context(user: user, words: line.split(separator: " ")[...])
            do { try commands[context.next("command"), "help"]?(&context) } catch { context.replies.append("\(error)") }
            return context.replies
        }
    }
}
