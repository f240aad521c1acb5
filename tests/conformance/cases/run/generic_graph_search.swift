import Distributed

struct Heap<Element> {
    private var items: [Element] = []
    private let precedes: (Element, Element) -> Bool
    init(by precedes: @escaping (Element, Element) -> Bool) { self.precedes = precedes }

    mutating func push(_ item: Element) {
        items.append(item)
        var child = items.count - 1
        while child > 0, precedes(items[child], items[(child - 1) / 2]) {
            items.swapAt(child, (child - 1) / 2)
            child = (child - 1) / 2
        }
    }

    mutating func pop() -> Element? {
        guard !items.isEmpty else { return nil }
        items.swapAt(0, items.count - 1)
        defer { siftDown(0) }
        return items.removeLast()
    }

    private mutating func siftDown(_ parent: Int) {
        let best = [parent, 2 * parent + 1, 2 * parent + 2].filter(items.indices.contains)
            .min { precedes(items[$0], items[$1]) }
        if let best, best != parent { items.swapAt(parent, best); siftDown(best) }
    }
}

extension Heap where Element: Comparable { init() { self.init(by: <) } }

protocol Graph {
    associatedtype Node: Hashable
    associatedtype Weight: AdditiveArithmetic & Comparable
    func edges(from node: Node) -> [(to: Node, weight: Weight)]
}

extension Graph {
    func shortestPath(from start: Node, to goal: Node) -> (cost: Weight, path: [Node])? {
        var frontier = Heap<(cost: Weight, path: [Node])> { $0.cost < $1.cost }
        var seen: Set<Node> = []
        frontier.push((.zero, [start]))
        while let (cost, path) = frontier.pop(), let node = path.last {
            if node == goal { return (cost, path) }
            guard seen.insert(node).inserted else { continue }
            for (next, weight) in edges(from: node) { frontier.push((cost + weight, path + [next])) }
        }
        return nil
    }
}

struct Roads: Graph, ExpressibleByDictionaryLiteral {
    let table: [String: KeyValuePairs<String, Double>]
    init(dictionaryLiteral elements: (String, KeyValuePairs<String, Double>)...) {
        table = Dictionary(uniqueKeysWithValues: elements)
    }
    func edges(from node: String) -> [(to: String, weight: Double)] {
        table[node]?.map { ($0.key, $0.value) } ?? []
    }
}

distributed actor Router {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    let roads: Roads = ["a": ["b": 1, "c": 4.5], "b": ["c": 1.5, "d": 7], "c": ["d": 1]]

    distributed func route(from start: String, to goal: String) -> String {
        roads.shortestPath(from: start, to: goal).map { "\($0.cost) \($0.path.joined(separator: ">"))" } ?? "none"
    }

    distributed func order() -> [Int] {
        var heap = Heap<Int>()
        [5, 1, 4, 2].forEach { heap.push($0) }
        return Array(AnyIterator { heap.pop() })
    }
}
