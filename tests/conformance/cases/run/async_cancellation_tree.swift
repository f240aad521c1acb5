import Distributed
import Synchronization

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Log: Sendable {
    private let lines = Mutex([String]())
    func add(_ line: String) { lines.withLock { $0.append(line) } }
    var all: [String] { lines.withLock { $0 } }
}

func park(_ name: String, _ log: Log) async {
    await withTaskCancellationHandler {
        try? await Task.sleep(nanoseconds: .max / 4)
    } onCancel: {
        log.add(name)
    }
}

distributed actor Jobs {
    distributed func nested() async throws -> [String] {
        let log = Log()
        let task = Task.detached {
            await withTaskCancellationHandler(operation: { await park("inner", log) }, onCancel: { log.add("outer") })
            await park("late", log)
        }
        try await Task.sleep(for: .milliseconds(40))
        task.cancel()
        task.cancel()
        await task.value
        return log.all.sorted()
    }

    distributed func tree() async throws -> [String] {
        let log = Log()
        let root = Task {
            let loose = Task {
                try await Task.sleep(for: .milliseconds(120))
                log.add("unstructured survived")
            }
            async let left: Void = park("left", log)
            await withTaskGroup(of: Void.self) { group in
                for index in 0..<2 {
                    group.addTask {
                        async let leaf: () = park("leaf \(index)", log)
                        await leaf
                    }
                }
                await group.waitForAll()
                log.add("group cancelled: \(group.isCancelled)")
            }
            await left
            try await loose.value
        }
        try await Task.sleep(for: .milliseconds(40))
        root.cancel()
        try await root.value
        return log.all.sorted()
    }

    distributed func groupOnly() async -> [Bool] {
        await withTaskGroup(of: Bool.self) { group in
            group.addTask {
                try? await Task.sleep(for: .seconds(50))
                return Task.isCancelled
            }
            group.cancelAll()
            return [await group.next()!, Task.isCancelled, await group.next() == nil]
        }
    }

    distributed func afterFinish() async -> [String] {
        let task = Task<Int, Error> { 5 }
        let value = try? await task.value
        task.cancel()
        let late = Task<String, Never> {
            do { try await Task.sleep(for: .seconds(20)); return "slept" } catch { return "\(error) \(type(of: error))" }
        }
        late.cancel()
        return ["\(value ?? 0)", "\(task.isCancelled)", "\(await task.result.map { $0 + 1 })", await late.value]
    }
}
