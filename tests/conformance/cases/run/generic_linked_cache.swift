import Distributed

final class LinkedList<Value>: Sequence {
    final class Node {
        var value: Value
        fileprivate(set) var next: Node?
        fileprivate(set) weak var previous: Node?
        init(_ value: Value) { self.value = value }
    }

    private(set) var head: Node?
    private(set) weak var tail: Node?

    @discardableResult
    func append(_ value: Value) -> Node {
        let node = Node(value)
        node.previous = tail
        if let tail { tail.next = node } else { head = node }
        tail = node
        return node
    }

    func remove(_ node: Node) {
        node.previous?.next = node.next
        node.next?.previous = node.previous
        if head === node { head = node.next }
        if tail === node { tail = node.previous }
        (node.next, node.previous) = (nil, nil)
    }

    func makeIterator() -> some IteratorProtocol<Value> {
        sequence(state: head) { node -> Value? in
            defer { node = node?.next }
            return node?.value
        }
    }
}

func memoized<In: Hashable, Out>(_ body: @escaping ((In) -> Out, In) -> Out) -> (In) -> Out {
    var cache: [In: Out] = [:]
    func call(_ input: In) -> Out {
        if let known = cache[input] { return known }
        let result = body(call, input)
        cache[input] = result
        return result
    }
    return call
}

distributed actor Lists {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func run() -> [String] {
        let list = LinkedList<String>()
        let nodes = "a b c d".split(separator: " ").map(String.init).map(list.append)
        list.remove(nodes[1])
        list.remove(nodes[3])
        list.append("e")
        return Array(list) + [list.tail?.previous?.value ?? "none"]
    }

    distributed func fibonacci(_ n: Int) -> Int {
        let fib = memoized { (fib, n: Int) -> Int in n < 2 ? n : fib(n - 1) + fib(n - 2) }
        return fib(n)
    }
}
