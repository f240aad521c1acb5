import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

actor Fork {
    private var isHeld = false
    private var queue: [CheckedContinuation<Void, Never>] = []

    func take() async {
        guard isHeld else { isHeld = true; return }
        await withCheckedContinuation { (waiter: CheckedContinuation<Void, Never>) in queue.append(waiter) }
    }

    func drop() {
        if let next = queue.first {
            queue.removeFirst()
            next.resume()
        } else {
            isHeld = false
        }
    }
}

distributed actor Philosopher {
    let forks: (first: Fork, second: Fork)
    private(set) var meals = 0

    init(forks: (Fork, Fork), actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        self.forks = forks
    }

    distributed func dine(times: Int) async -> Int {
        for _ in 0..<times {
            await forks.first.take()
            await forks.second.take()
            meals += 1
            await Task.yield()
            await forks.second.drop()
            await forks.first.drop()
        }
        return meals
    }
}

distributed actor Table {
    distributed func dinner(seats: Int, courses: Int) async throws -> [Int] {
        let forks = (0..<seats).map { _ in Fork() }
        let guests = (0..<seats).map { seat in
            let pair = [seat, (seat + 1) % seats].sorted()
            return Philosopher(forks: (forks[pair[0]], forks[pair[1]]), actorSystem: actorSystem)
        }
        return try await guests.enumerated().concurrentMap { seat, guest in try await guest.dine(times: courses + seat) }
    }
}

extension Sequence where Element: Sendable {
    func asyncMap<T>(_ transform: (Element) async throws -> T) async rethrows -> [T] {
        var values = [T]()
        for element in self { try await values.append(transform(element)) }
        return values
    }

    func concurrentMap<T: Sendable>(_ transform: @escaping @Sendable (Element) async throws -> T) async throws -> [T] {
        let tasks = map { element in Task { try await transform(element) } }
        return try await tasks.asyncMap { task in try await task.value }
    }
}
