import Distributed
import Foundation

extension Dictionary where Value == Double {
    var norm: Double { sqrt(values.sorted().map { $0 * $0 }.reduce(0, +)) }
}

extension Sequence {
    func top<Score: Comparable>(_ count: Int, by score: KeyPath<Element, Score>) -> [Element] {
        Array(sorted { $0[keyPath: score] > $1[keyPath: score] }.prefix(count))
    }

    func uniqued<ID: Hashable>(on id: (Element) throws -> ID) rethrows -> [Element] {
        var seen = Set<ID>()
        return try filter { seen.insert(try id($0)).inserted }
    }
}

struct Suggestion: Codable {
    let item: String
    let score: Double
    let because: String
}

distributed actor Recommender {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var ratings: [String: [String: Double]] = [:]

    distributed func rate(_ user: String, _ items: [String: Double]) {
        ratings[user, default: [:]].merge(items, uniquingKeysWith: { ($0 + $1) / 2 })
    }

    private func cosine(_ a: [String: Double], _ b: [String: Double]) -> Double {
        Set(a.keys).intersection(b.keys).sorted().reduce(0) { $0 + a[$1]! * b[$1]! }
            / (a.norm * b.norm)
    }

    distributed func suggest(for user: String) -> [Suggestion] {
        guard let own = ratings[user] else { return [] }
        return ratings.filter { $0.key != user }.flatMap { other, theirs in
            theirs.filter { own[$0.key] == nil }.map {
                Suggestion(item: $0, score: $1 * cosine(own, theirs), because: other)
            }
        }.top(9, by: \.score).uniqued(on: \.item)
    }

    distributed func entropy(_ user: String) -> Double {
        let values = ratings[user].map { $0.values.sorted() } ?? []
        let total = values.reduce(0, +)
        return -values.map { $0 / total }.reduce(0) { $0 + $1 * log2($1) }
    }
}
