import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Ring<Element>: RandomAccessCollection, MutableCollection, CustomStringConvertible {
    private var storage: [Element?]
    private var head = 0
    private(set) var count = 0
    init(capacity: Int) { storage = Array(repeating: nil, count: capacity) }
    var startIndex: Int { 0 }
    var endIndex: Int { count }
    subscript(index: Int) -> Element {
        get { storage[(head + index) % storage.count]! }
        set { storage[(head + index) % storage.count] = newValue }
    }
    @discardableResult mutating func push(_ element: Element) -> Element? {
        guard count == storage.count else { count += 1; self[count - 1] = element; return nil }
        defer { storage[head] = element; head = (head + 1) % storage.count }
        return first
    }
    var description: String { "<" + map { "\($0)" }.joined(separator: " ") + ">" }
}

extension Ring: Equatable where Element: Equatable {
    static func == (a: Ring, b: Ring) -> Bool { a.elementsEqual(b) }
}

struct Heap<Element>: Sequence, IteratorProtocol {
    var items: [Element] = []
    let precedes: (Element, Element) -> Bool
    mutating func insert(contentsOf more: some Sequence<Element>) {
        for item in more {
            items.append(item)
            for child in sequence(first: items.count - 1, next: { $0 > 0 ? ($0 - 1) / 2 : nil }) where child > 0 {
                if precedes(items[child], items[(child - 1) / 2]) { items.swapAt(child, (child - 1) / 2) }
            }
        }
    }
    mutating func next() -> Element? {
        guard !items.isEmpty else { return nil }
        items.swapAt(0, items.count - 1)
        let top = items.removeLast()
        var parent = 0
        while let best = [2 * parent + 1, 2 * parent + 2].filter(items.indices.contains).min(by: { precedes(items[$0], items[$1]) }), precedes(items[best], items[parent]) {
            items.swapAt(best, parent)
            parent = best
        }
        return top
    }
}

extension Heap where Element: Comparable { init() { self.init(precedes: <) } }

distributed actor Buffers {
    distributed func window<T: Codable & Comparable & Sendable>(_ values: [T], size: Int) -> [T] {
        var ring = Ring<T>(capacity: size)
        let dropped = values.compactMap { ring.push($0) }
        let before = ring
        ring.sort()
        print(before, ring, before == ring, ring.dropFirst().reversed().map { $0 }, ring.firstIndex(of: values[3]) as Any)
        var heap = Heap<T>()
        heap.insert(contentsOf: dropped)
        heap.insert(contentsOf: ring.suffix(1))
        return Array(heap.prefix(4))
    }
}
