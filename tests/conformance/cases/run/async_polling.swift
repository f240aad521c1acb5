import Distributed
import Synchronization

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

actor Flag {
    var isSet = false
    func set() { isSet = true }
}

final class Statistics: Sendable {
    let spins = Atomic<Int>(0)
    let names = Mutex<[String: Int]>([:])
}

distributed actor Worker {
    var progress = 0

    distributed func begin(steps: Int) {
        Task {
            for _ in 0..<steps {
                try await Task.sleep(nanoseconds: 2_000_000)
                progress += 1
            }
        }
    }

    distributed var done: Int { progress }
}

distributed actor Coordinator {
    var isReady = false

    distributed func pollWorker(steps: Int) async throws -> Int {
        let worker = Worker(actorSystem: actorSystem)
        try await worker.begin(steps: steps)
        while try await worker.done < steps {}
        return try await worker.done
    }

    distributed func pollProperty() async -> Bool {
        let flag = Flag()
        Task.detached { await flag.set() }
        while await !flag.isSet {}
        Task { isReady = true }
        while !isReady { _ = await flag.isSet }
        return isReady
    }

    distributed func spinUntilCancelled() async throws -> Bool {
        let statistics = Statistics()
        let spinner = Task.detached {
            while !Task.isCancelled { statistics.spins.wrappingAdd(1, ordering: .relaxed) }
        }
        try await Task.sleep(for: .milliseconds(20))
        spinner.cancel()
        await spinner.value
        return statistics.spins.load(ordering: .relaxed) > 0
    }

    distributed func tally(_ words: [String]) async -> [String: Int] {
        let statistics = Statistics()
        await withTaskGroup(of: Void.self) { group in
            for word in words { group.addTask { statistics.names.withLock { $0[word, default: 0] += 1 } } }
        }
        return statistics.names.withLock { $0 }
    }

    /// Nothing else may run on this actor until the loop ends.
    distributed func atomicLoop(_ turns: Int) async -> Int {
        isReady = false
        let task = Task { isReady = true }
        var seen = 0
        for _ in 0..<turns where await readsReady() { seen += 1 }
        await task.value
        return seen
    }

    func readsReady() async -> Bool { isReady }
}
