import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Merged<A: Sequence, B: Sequence>: Sequence where A.Element == B.Element, A.Element: Comparable {
    let a: A, b: B

    struct Iterator: IteratorProtocol {
        var left: Peeking<A.Iterator>, right: Peeking<B.Iterator>
        mutating func next() -> A.Element? {
            guard let x = left.peek(), let y = right.peek() else { return left.next() ?? right.next() }
            return y < x ? right.next() : left.next()
        }
    }
    func makeIterator() -> Iterator { Iterator(left: Peeking(a.makeIterator()), right: Peeking(b.makeIterator())) }
}

struct Peeking<Base: IteratorProtocol>: IteratorProtocol {
    private var base: Base
    private var held: Base.Element??
    init(_ base: Base) { self.base = base }
    mutating func peek() -> Base.Element? {
        if case .none = held { held = .some(base.next()) }
        return held!
    }
    mutating func next() -> Base.Element? { defer { held = nil }; return peek() }
}

extension Sequence where Element: Comparable {
    func merged<Other: Sequence>(with other: Other) -> Merged<Self, Other> where Other.Element == Element { Merged(a: self, b: other) }
}
extension Sequence where Element: Equatable {
    func runs() -> [(value: Element, count: Int)] {
        var found: [(value: Element, count: Int)] = []
        for each in self { if found.last?.value == each { found[found.count - 1].count += 1 } else { found.append((each, 1)) } }
        return found
    }
}

distributed actor Feeds {
    distributed func merge<T: Comparable & Codable & Sendable>(_ feeds: [[T]]) -> [T] {
        let all = feeds.reduce(AnySequence<T>([])) { AnySequence($0.merged(with: $1.sorted())) }
        print(all.runs())
        return Array(all)
    }

    distributed func multiples(count: Int) -> [Int] {
        let threes = (1...).lazy.map { $0 * 3 }, fives = stride(from: 5, to: .max, by: 5)
        return threes.merged(with: fives).prefix(count).runs().map(\.value)
    }
}
