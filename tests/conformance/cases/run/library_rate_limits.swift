import Distributed

struct RingBuffer<Element>: RandomAccessCollection {
    private var storage: [Element] = []
    private var head = 0
    let capacity: Int
    init(capacity: Int) {
        self.capacity = capacity
        storage.reserveCapacity(capacity)
    }
    var startIndex: Int { 0 }
    var endIndex: Int { storage.count }
    subscript(i: Int) -> Element { storage[(head + i) % storage.count] }

    mutating func push(_ element: Element) {
        if storage.count < capacity {
            storage.append(element)
        } else {
            storage[head] = element
            head = (head + 1) % capacity
        }
    }
}

enum Verdict: Codable { case allowed(remaining: Int), retry(after: Duration) }

distributed actor Limiter {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    let window: Duration = .seconds(1.5)
    var seen: [String: RingBuffer<Duration>] = [:]

    distributed func request(_ user: String, atMilliseconds time: Int) -> Verdict {
        let now = Duration.milliseconds(time)
        let recent = seen[user, default: .init(capacity: 2)].drop { now - $0 >= window }
        guard recent.count < 2 else { return .retry(after: recent.first! + window - now) }
        seen[user, default: .init(capacity: 2)].push(now)
        return .allowed(remaining: 1 - recent.count)
    }

    distributed func backoff(attempts: Int) -> [String] {
        sequence(first: Duration.milliseconds(250)) { min($0 * 2, .seconds(3)) }.prefix(attempts)
            .map { "\($0)" }
    }

    distributed func history(_ user: String) -> [Int64] {
        seen[user]?.reversed().map(\.components.seconds) ?? []
    }
}
