import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Bag<Element: Hashable>: Hashable, ExpressibleByArrayLiteral {
    fileprivate var counts: [Element: Int] = [:]
    init(_ items: some Sequence<Element>) { items.forEach { add($0) } }
    init(arrayLiteral items: Element...) { self.init(items) }
    mutating func add(_ item: Element, times: Int = 1) {
        counts[item, default: 0] += times
        if counts[item]! <= 0 { counts.removeValue(forKey: item) }
    }
    static func -= (bag: inout Bag, other: Bag) { for (item, count) in other.counts { bag.add(item, times: -count) } }
    func contains(_ other: Bag) -> Bool { other.counts.allSatisfy { counts[$0.key, default: 0] >= $0.value } }
}
extension Bag: Collection {
    typealias Index = Dictionary<Element, Int>.Index
    var startIndex: Index { counts.startIndex }
    var endIndex: Index { counts.endIndex }
    func index(after index: Index) -> Index { counts.index(after: index) }
    subscript(index: Index) -> Element { counts[index].key }
}
extension Bag where Element: Comparable {
    func mostCommon(_ limit: Int) -> [(Element, Int)] { Array(counts.sorted { $0.value != $1.value ? $0.value > $1.value : $0.key < $1.key }.prefix(limit)) }
}
struct Pair<A, B> { let first: A, second: B }
extension Pair: Codable where A: Codable, B: Codable {}

distributed actor Tally {
    distributed func top<T: Codable & Hashable & Comparable & Sendable>(_ items: [T], without: [T]) -> [Pair<T, Int>] {
        var bag = Bag(items)
        bag -= Bag(without)
        print(bag.count, bag.sorted(), bag == [])
        return bag.mostCommon(2).map(Pair.init)
    }

    distributed func anagrams(_ words: [String], from letters: String) -> [[String]] {
        let available = Bag(letters)
        return Dictionary(grouping: words.filter { available.contains(Bag($0)) }, by: Bag.init).values.sorted { $0[0] < $1[0] }
    }
}
