import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

class Resource {
    private static var made = 0
    let number: Int
    init() { Resource.made += 1; number = Resource.made }
    deinit { print("close", number) }
    func reset() {}
}
final class Connection: Resource {
    var sent: [String] = []
    override func reset() { super.reset(); sent.removeAll(keepingCapacity: true) }
    deinit { print("flush", sent) }
}

final class Pool<Item: Resource> {
    final class Lease {
        let item: Item
        private let giveBack: (Item) -> Void
        fileprivate init(_ item: Item, giveBack: @escaping (Item) -> Void) { self.item = item; self.giveBack = giveBack }
        deinit { giveBack(item) }
    }
    private var idle: [Item] = []
    private let make: () -> Item
    let limit: Int
    init(limit: Int = 1, make: @escaping () -> Item) { self.limit = limit; self.make = make }

    func lease() -> Lease {
        Lease(idle.popLast() ?? make()) { [weak self] item in
            guard let self, idle.count < limit else { return }
            item.reset()
            idle.append(item)
        }
    }
    func with<T>(_ body: (Item) throws -> T) rethrows -> T { let held = lease(); return try withExtendedLifetime(held) { try body($0.item) } }
}

distributed actor Connections {
    var pool: Pool? = Pool(make: Connection.init)
    var held: [String: Pool<Connection>.Lease] = [:]

    distributed func send(_ text: String) -> Int? { pool?.with { $0.sent.append(text); return $0.number } }
    distributed func hold(_ name: String) -> Int? { held[name] = pool?.lease(); held[name]?.item.sent += [name]; return held[name]?.item.number }
    distributed func release(_ name: String) { held[name] = nil }
    distributed func shutDown() { pool = nil; print("pool gone"); held = [:] }
}
