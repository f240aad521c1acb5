import Distributed

struct Parser<Output> {
    let run: (inout Substring) -> Output?

    func map<New>(_ transform: @escaping (Output) -> New) -> Parser<New> {
        .init { input in self.run(&input).map(transform) }
    }

    func flatMap<New>(_ next: @escaping (Output) -> Parser<New>) -> Parser<New> {
        Parser<New> { input in
            let original = input
            guard let first = run(&input), let second = next(first).run(&input) else {
                input = original
                return nil
            }
            return second
        }
    }

    var many: Parser<[Output]> {
        .init { input in
            var all: [Output] = []
            while let one = run(&input) { all.append(one) }
            return all
        }
    }

    static func oneOf(_ parsers: Parser...) -> Parser {
        Parser { input in
            for parser in parsers { if let match = parser.run(&input) { return match } }
            return nil
        }
    }
}

extension Parser where Output == Int {
    static let number = Parser { input in
        let digits = input.prefix(while: \.isNumber)
        input.removeFirst(digits.count)
        return Int(digits)
    }
}

func char(_ c: Character) -> Parser<Void> {
    Parser { input in
        guard input.first == c else { return nil }
        input.removeFirst()
        return ()
    }
}

func zip<A, B>(_ a: Parser<A>, _ b: Parser<B>) -> Parser<(A, B)> {
    a.flatMap { first in b.map { (first, $0) } }
}

func deferred<A>(_ make: @autoclosure @escaping () -> Parser<A>) -> Parser<A> {
    Parser { make().run(&$0) }
}

typealias Operation = (Int, Int) -> Int

func chain(_ operand: Parser<Int>, _ operation: Parser<Operation>) -> Parser<Int> {
    zip(operand, zip(operation, operand).many).map { first, rest in
        rest.reduce(first) { $1.0($0, $1.1) }
    }
}

func expression() -> Parser<Int> {
    let group = zip(char("("), zip(deferred(expression()), char(")"))).map { $0.1.0 }
    let term = chain(.oneOf(.number, group), char("*").map { _ in (*) })
    return chain(term, .oneOf(char("+").map { _ in (+) }, char("-").map { _ in (-) }))
}

distributed actor Calculator {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func evaluate(_ text: String) -> String {
        var input = text[...]
        let value = expression().run(&input)
        return "\(value ?? 0) rest=\(input)"
    }
}
