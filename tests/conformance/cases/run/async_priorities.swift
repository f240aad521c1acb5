import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Queue {
    var order: [String] = []

    distributed func levels() -> [String] {
        let all: [TaskPriority] = [.high, .userInitiated, .medium, .low, .utility, .background, TaskPriority(rawValue: 3)]
        return all.map { "\($0) \($0.rawValue)" } + ["\(TaskPriority.low < .high)"]
    }

    distributed func inherited() async -> [UInt8] {
        await withCheckedContinuation { continuation in
            Task(priority: .low) {
                async let child = Task.currentPriority
                let own = Task.currentPriority
                let nested = await Task { Task.currentPriority }.value
                let detached = await Task.detached { Task.currentPriority }.value
                let chosen = await Task(priority: .high) { Task.basePriority! }.value
                continuation.resume(returning: [own, await child, nested, detached, chosen].map(\.rawValue))
            }
        }
    }

    distributed func own() async -> UInt8 { Task.currentPriority.rawValue }

    distributed func identity() async -> [Bool] {
        let first = Task { 1 }, second = Task { 1 }
        let tasks: Set = [first, second, first]
        let cancelsItself = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            return Task.isCancelled
        }
        return [first == first, first == second, tasks.count == 2, await cancelsItself.value, cancelsItself.isCancelled, Task.isCancelled]
    }

    distributed func bySleep(_ delays: [Int]) async -> [String] {
        order = []
        let tasks = delays.map { delay in
            Task {
                try? await Task.sleep(for: .milliseconds(delay))
                order.append("\(delay)")
            }
        }
        for task in tasks { _ = await task.result }
        return order
    }
}
