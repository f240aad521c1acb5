import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Trie<Key: RangeReplaceableCollection, Value> where Key.Element: Hashable & Comparable {
    var value: Value?
    var children: [Key.Element: Trie] = [:]

    subscript(key: some Collection<Key.Element>) -> Value? {
        get { key.first.map { children[$0]?[key.dropFirst()] } ?? value }
        set {
            guard let head = key.first else { value = newValue; return }
            children[head, default: Trie()][key.dropFirst()] = newValue
        }
    }

    func entries(behind prefix: Key = Key()) -> [(key: Key, value: Value)] {
        (value.map { [(prefix, $0)] } ?? []) + children.sorted { $0.key < $1.key }.flatMap { $1.entries(behind: prefix + CollectionOfOne($0)) }
    }
}

indirect enum Tree<Element: Comparable> {
    case leaf
    case node(Tree, Element, Tree)

    func inserting(_ new: Element) -> Tree {
        switch self {
        case .leaf: .node(.leaf, new, .leaf)
        case let .node(left, value, right) where new < value: .node(left.inserting(new), value, right)
        case let .node(left, value, right) where new > value: .node(left, value, right.inserting(new))
        default: self
        }
    }

    func fold<Result>(_ empty: Result, _ join: (Result, Element, Result) -> Result) -> Result {
        guard case let .node(left, value, right) = self else { return empty }
        return join(left.fold(empty, join), value, right.fold(empty, join))
    }
}
extension Tree: Codable where Element: Codable {}
extension Tree: Equatable {}
extension Tree: ExpressibleByArrayLiteral {
    init(arrayLiteral elements: Element...) { self = elements.reduce(.leaf) { $0.inserting($1) } }
}

distributed actor Index {
    var words = Trie<String, Int>()

    distributed func count(_ text: String) -> [String] {
        for word in text.lowercased().split(whereSeparator: { !$0.isLetter }) { words[word] = (words[word] ?? 0) + 1 }
        return words.entries().map { "\($0.key)=\($0.value)" }
    }

    distributed func grow(_ tree: Tree<Double>, by more: [Double]) -> Tree<Double> {
        let grown = more.reduce(tree) { $0.inserting($1) }
        print(grown.fold(0) { max($0, $2) + 1 }, grown.fold([]) { $0 + [$1] + $2 }, grown == [2, 1, 3])
        return grown
    }
}
