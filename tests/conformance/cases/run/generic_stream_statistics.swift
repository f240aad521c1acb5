import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Aggregator {
    associatedtype Input
    associatedtype Output
    mutating func add(_ input: Input)
    var output: Output { get }
}
struct Count<Input>: Aggregator { var output = 0; mutating func add(_: Input) { output += 1 } }
struct Extremes<Input: Comparable>: Aggregator {
    var output: ClosedRange<Input>?
    mutating func add(_ input: Input) { output = min(output?.lowerBound ?? input, input)...max(output?.upperBound ?? input, input) }
}
struct Smoothed<Input: BinaryFloatingPoint>: Aggregator {
    let weight: Input
    var output: Input = .nan
    mutating func add(_ input: Input) { output = output.isNaN ? input : weight * input + (1 - weight) * output }
}
struct Zipped<A: Aggregator, B: Aggregator>: Aggregator where A.Input == B.Input {
    var a: A, b: B
    var output: (A.Output, B.Output) { (a.output, b.output) }
    mutating func add(_ input: A.Input) { a.add(input); b.add(input) }
}
struct Grouped<Key: Hashable, Inner: Aggregator>: Aggregator {
    let empty: Inner
    let key: (Inner.Input) -> Key
    private(set) var groups: [Key: Inner] = [:]
    var output: [Key: Inner.Output] { groups.mapValues(\.output) }
    mutating func add(_ input: Inner.Input) { let (key, empty) = (key(input), empty); groups[key, default: empty].add(input) }
}
extension Aggregator {
    func and<Other: Aggregator>(_ other: Other) -> Zipped<Self, Other> where Other.Input == Input { Zipped(a: self, b: other) }
    func by<Key>(_ key: @escaping (Input) -> Key) -> Grouped<Key, Self> { Grouped(empty: self, key: key) }
}
extension Sequence {
    func aggregate<A: Aggregator>(_ start: A) -> A.Output where A.Input == Element { reduce(into: start) { $0.add($1) }.output }
}

distributed actor Monitor {
    distributed func range<T: Comparable & Codable & Sendable>(of values: [T]) -> ClosedRange<T>? { values.aggregate(Extremes()) }

    distributed func summarize(_ values: [Float]) -> [Int: String] {
        let (count, smooth) = values.aggregate(Count<Float>().and(Smoothed(weight: 0.25)))
        print(count, smooth)
        return values.aggregate(Extremes<Float>().and(Count()).by { Int($0 / 10) }).mapValues { "\($0.1) in \($0.0!)" }
    }
}
