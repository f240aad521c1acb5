import Catalog
import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Counter {
    private var queue: [Order] = []

    /// Returns the order's place in the queue.
    distributed func place(_ order: Order, urgent: Bool) -> Int {
        queue.insert(order, at: urgent ? 0 : queue.count)
        return urgent ? 1 : queue.count
    }

    distributed func next() -> Order? {
        queue.isEmpty ? nil : queue.removeFirst()
    }
}
