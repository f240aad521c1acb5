import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Mergeable: Codable, Equatable {
    associatedtype Value
    var value: Value { get }
    mutating func merge(_ other: Self)
}

extension Mergeable {
    func merging(_ other: Self) -> Self { var copy = self; copy.merge(other); return copy }
}

struct Counter: Mergeable {
    var counts: [String: UInt] = [:]
    var value: UInt { counts.values.reduce(0, +) }
    mutating func merge(_ other: Counter) { counts.merge(other.counts, uniquingKeysWith: max) }
}

struct Register<Content: Codable & Equatable>: Mergeable {
    var value: Content
    var stamp: Int
    var node: String
    mutating func merge(_ other: Self) { if (other.stamp, other.node) > (stamp, node) { self = other } }
}

extension Dictionary: Mergeable where Key: Codable, Value: Mergeable {
    var value: Value { values.first! }
    mutating func merge(_ other: Self) { merge(other) { $0.merging($1) } }
}

extension Sequence where Element: Mergeable {
    func merged() -> Element? {
        var iterator = makeIterator()
        guard let first = iterator.next() else { return nil }
        return IteratorSequence(iterator).reduce(first) { $0.merging($1) }
    }
}

struct Clock: Codable, ExpressibleByDictionaryLiteral {
    var ticks: [String: Int]
    init(dictionaryLiteral pairs: (String, Int)...) { ticks = .init(uniqueKeysWithValues: pairs) }
    enum Order: String, Codable, CaseIterable { case before, after, same, concurrent }
    func compared(to other: Clock) -> Order {
        let signs = Set(Set(ticks.keys).union(other.ticks.keys).map { (ticks[$0, default: 0] - other.ticks[$0, default: 0]).signum() })
        return switch (signs.contains(-1), signs.contains(1)) {
        case (true, true): .concurrent
        case (true, _): .before
        case (_, true): .after
        default: .same
        }
    }
}

distributed actor Replica {
    distributed func converge<State: Mergeable & Sendable>(_ states: [State]) -> State? {
        print(State.self, states.merged() == states.reversed().merged())
        return states.merged()
    }

    distributed func order(_ clocks: [Clock]) -> [Clock.Order] { clocks.map { $0.compared(to: ["a": 1, "b": 2]) } }
}
