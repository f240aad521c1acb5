import Distributed
import Foundation

struct Cache<Key: Hashable, Value> {
    private var entries: [Key: (value: Value, expires: Date)] = [:]
    private(set) var order: [Key] = []
    let limit: Int
    init(limit: Int) { self.limit = limit }

    subscript(key: Key, at now: Date) -> Value? {
        mutating get {
            guard let entry = entries[key], entry.expires.timeIntervalSince(now) > 0,
                let place = order.firstIndex(of: key)
            else { return nil }
            order.append(order.remove(at: place))
            return entry.value
        }
        set {
            order.removeAll(where: { $0 == key })
            entries[key] = newValue.map { ($0, now.addingTimeInterval(60)) }
            if newValue != nil { order.append(key) }
            while order.count > limit { entries[order.removeFirst()] = nil }
        }
    }
}

struct Statistics: Codable {
    var hits = 0, misses = 0
    var keys: [String] = []
}

distributed actor Proxy {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var cache = Cache<AnyHashable, Data>(limit: 2)
    var statistics = Statistics()

    distributed func fetch(_ address: String, at now: Date) -> Int {
        let key: AnyHashable =
            Int(address).map(AnyHashable.init) ?? AnyHashable(URL(string: address)?.path ?? address)
        if let data = cache[key, at: now] {
            statistics.hits += 1
            return data.count
        }
        statistics.misses += 1
        cache[key, at: now] = Data(count: address.utf8.count)
        return -1
    }

    distributed func report() -> Statistics {
        statistics.keys = cache.order.map { "\($0) \($0.base is Int)" }
        return statistics
    }
}
