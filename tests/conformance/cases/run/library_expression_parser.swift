import Distributed

indirect enum Node: CustomStringConvertible {
    case number(Double), name(String), negate(Node), binary(Character, Node, Node)
    var description: String {
        switch self {
        case .number(let value):
            return value == value.rounded() ? String(Int(value)) : String(value)
        case .name(let name): return name
        case .negate(let node): return "(-\(node))"
        case let .binary(op, left, right): return "(\(left) \(op) \(right))"
        }
    }
}

enum ParseError: Error, Equatable { case unexpected(Character?, at: Int), unknown(String) }

struct Parser {
    var rest: Substring
    var failure: ParseError {
        .unexpected(
            rest.first, at: rest.base.distance(from: rest.base.startIndex, to: rest.startIndex))
    }

    mutating func take(while test: (Character) -> Bool) -> Substring {
        let taken = rest.prefix(while: test)
        rest = rest[taken.endIndex...].drop(while: \.isWhitespace)
        return taken
    }

    mutating func take(oneOf options: String) -> Character? {
        guard let first = rest.first, options.contains(first) else { return nil }
        rest = rest.dropFirst().drop { $0 == " " }
        return first
    }

    mutating func parse(_ levels: ArraySlice<String> = ["+-", "*/"]) throws -> Node {
        guard let operators = levels.first else { return try atom() }
        var left = try parse(levels.dropFirst())
        while let op = take(oneOf: operators) {
            left = .binary(op, left, try parse(levels.dropFirst()))
        }
        return left
    }

    mutating func atom() throws -> Node {
        switch rest.first {
        case "-"?:
            _ = take(oneOf: "-")
            return .negate(try atom())
        case "("?:
            _ = take(oneOf: "(")
            let inner = try parse()
            guard take(oneOf: ")") != nil else { throw failure }
            return inner
        case .some("0"..."9"): return .number(Double(take { $0.isNumber || $0 == "." }) ?? .nan)
        case let c? where c.isLetter: return .name(String(take(while: \.isLetter)))
        default: throw failure
        }
    }
}

distributed actor Calculator {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var variables = ["pi": Double.pi]
    static let operations: [Character: @Sendable (Double, Double) -> Double] = [
        "+": (+), "-": (-), "*": (*), "/": (/),
    ]

    func value(_ node: Node) throws -> Double {
        switch node {
        case .number(let value): value
        case .name(let name): try variables[name] ?? { throw ParseError.unknown(name) }()
        case .negate(let inner): try -value(inner)
        case let .binary(op, left, right): try Self.operations[op]!(value(left), value(right))
        }
    }

    distributed func evaluate(_ text: String) throws -> Double {
        var parser = Parser(rest: text[...])
        let tree = try parser.parse()
        print(tree)
        variables["ans"] = try value(tree)
        return variables["ans"]!
    }
}
