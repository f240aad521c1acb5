import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Stage<Input, Output> {
    associatedtype Input
    associatedtype Output
    func run(_ input: Input) throws -> Output
}
struct Parse<Output: LosslessStringConvertible>: Stage {
    struct Failure: Error, CustomStringConvertible { let text: String; var description: String { "'\(text)' is no \(Output.self)" } }
    func run(_ input: String) throws -> Output { guard let value = Output(input) else { throw Failure(text: input) }; return value }
}
struct Apply<Input, Output>: Stage { let body: (Input) -> Output; func run(_ input: Input) -> Output { body(input) } }
struct Chain<First: Stage, Second: Stage>: Stage where First.Output == Second.Input {
    let first: First, second: Second
    func run(_ input: First.Input) throws -> Second.Output { try second.run(first.run(input)) }
}
extension Stage {
    func then<Next>(_ body: @escaping (Output) -> Next) -> some Stage<Input, Next> { Chain(first: self, second: Apply(body: body)) }
    func runAny(_ input: Any) throws -> Any? { try (input as? Input).map(run) }
}

distributed actor Pipelines {
    let stages: [String: any Stage<String, Double>] = [
        "plain": Parse<Double>(),
        "percent": Parse<Int>().then { Double($0) / 100 },
        "flag": Parse<Bool>().then { $0 ? 1 : 0 }.then { -$0 },
        "length": Apply { Double($0.count) },
    ]

    distributed func feed(_ name: String, _ inputs: [String]) throws -> [Double] { try stages[name].map { try inputs.map($0.run) } ?? [] }

    distributed func loosely(_ text: String) -> [String] {
        let steps: [any Stage] = [Parse<UInt8>(), Apply<UInt8, [Int]> { Array(0..<Int($0)) }, Apply<[Int], Set<Bool>> { Set($0.map { $0 >= 0 }) }, Parse<Int>()]
        var value: Any = text, seen: [String] = []
        for step in steps {
            do {
                guard let next = try step.runAny(value) else { seen.append("no \(type(of: value))"); break }
                value = next
                seen.append("\(value) \((value as? any Collection)?.count ?? -1)")
            } catch let error as CustomStringConvertible & Error { return [error.description] } catch { return [] }
        }
        return seen
    }
}
