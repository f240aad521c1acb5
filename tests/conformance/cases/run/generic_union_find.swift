import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct DisjointSets<Element: Hashable> {
    private var parents: [Element: Element] = [:]
    private var sizes: [Element: Int] = [:]

    mutating func root(of element: Element) -> Element {
        guard let parent = parents[element], parent != element else { parents[element] = element; return element }
        let top = root(of: parent)
        parents[element] = top
        return top
    }

    @discardableResult mutating func join(_ a: Element, _ b: Element) -> Bool {
        var (big, small) = (root(of: a), root(of: b))
        guard big != small else { return false }
        if sizes[big, default: 1] < sizes[small, default: 1] { swap(&big, &small) }
        parents[small] = big
        sizes[big, default: 1] += sizes.removeValue(forKey: small) ?? 1
        return true
    }

    var groups: [[Element]] { mutating get { Array(Dictionary(grouping: Array(parents.keys)) { root(of: $0) }.values) } }
}

struct Link<Node: Hashable & Codable & Sendable>: Codable { let from, to: Node }
struct Address: Codable, Hashable, Comparable {
    let host: String, port: UInt16
    static func < (a: Self, b: Self) -> Bool { a.host == b.host ? a.port < b.port : a.host < b.host }
}
struct Partition<Node: Codable & Sendable>: Codable { let islands: [[Node]]; let redundant: Int; let majority: Int? }

distributed actor Networks {
    distributed func partition<Node>(_ links: [Link<Node>]) -> Partition<Node> where Node: Comparable {
        var sets = DisjointSets<Node>()
        let redundant = links.filter { !sets.join($0.from, $0.to) }.count
        let islands = sets.groups.map { $0.sorted() }.sorted { $0.lexicographicallyPrecedes($1) }
        let total = islands.joined().count
        return Partition(islands: islands, redundant: redundant, majority: islands.firstIndex { $0.count * 2 > total })
    }
}
