import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

class Node {
    static var alive = 0
    weak var owner: Graph?
    var dependents: [() -> Node?] = []
    required init() { Self.alive += 1 }
    deinit { Node.alive -= 1 }
    func invalidate() { dependents.compactMap { $0() }.forEach { $0.invalidate() }; dependents.removeAll() }
    func track() { if let reader = owner?.stack.last { dependents.append { [weak reader] in reader } } }
}

final class Source<Value: Equatable>: Node {
    private var stored: Value!
    convenience init(_ value: Value) { self.init(); stored = value }
    var value: Value {
        get { track(); return stored }
        set { guard newValue != stored else { return }; stored = newValue; invalidate() }
    }
}

final class Derived<Value>: Node {
    var compute: (() -> Value)!
    private var cache: Value?
    override func invalidate() { cache = nil; super.invalidate() }
    var value: Value {
        track()
        if let cache { return cache }
        owner?.stack.append(self)
        defer { owner?.stack.removeLast() }
        owner?.runs += 1
        cache = compute()
        return cache!
    }
}

final class Graph {
    var stack: [Node] = []
    var runs = 0
    func source<V>(_ value: V) -> Source<V> { let node = Source(value); node.owner = self; return node }
    func derive<V>(_ body: @escaping () -> V) -> Derived<V> { let node = Derived<V>(); (node.owner, node.compute) = (self, body); return node }
}

distributed actor Sheet {
    distributed func edit(_ prices: [Double]) -> [String] {
        let graph = Graph()
        let price = graph.source(0.0), count = graph.source(3)
        let net = graph.derive { price.value * Double(count.value) }
        var lines: [String] = []
        do {
            let label = graph.derive { net.value > 10 ? "big \(net.value)" : "small" }
            for each in prices {
                price.value = each
                lines.append("\(label.value) after \(graph.runs)")
            }
            lines.append("\(Node.alive)")
        }
        count.value += 1
        return lines + ["\(net.value) \(Node.alive)"]
    }

    distributed var alive: Int { Node.alive }
}
