import Distributed
import Synchronization

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Log: Sendable {
    private let lines = Mutex([String]())
    func add(_ line: String) { lines.withLock { $0.append(line) } }
    var all: [String] { lines.withLock { $0 } }
}

func cancelThisTask() { withUnsafeCurrentTask { $0?.cancel() } }

distributed actor Edges {
    distributed func group(cancelledBefore: Bool) async -> [Bool] {
        await Task {
            if cancelledBefore { cancelThisTask() }
            return await withTaskGroup(of: Bool.self) { group in
                cancelThisTask()
                let isCancelled = group.isCancelled
                let wasAdded = group.addTaskUnlessCancelled { true }
                await group.waitForAll()
                group.addTask { Task.isCancelled }
                return [isCancelled, wasAdded, await group.next()!]
            }
        }.value
    }

    distributed func discarding() async -> [String] {
        let log = Log()
        await Task {
            await withDiscardingTaskGroup { group in
                cancelThisTask()
                log.add("\(group.isCancelled)")
                group.addTask { log.add("child \(Task.isCancelled)") }
            }
        }.value
        return log.all
    }

    distributed func handlers() async -> [String] {
        let log = Log()
        await Task {
            await withTaskCancellationHandler {
                await withTaskCancellationHandler {
                    cancelThisTask()
                    log.add("between")
                    cancelThisTask()
                } onCancel: {
                    log.add("inner \(Task.isCancelled)")
                }
            } onCancel: {
                log.add("outer")
            }
            do { try await Task.sleep(nanoseconds: 0) } catch { log.add("no nanoseconds") }
            do { try await Task.sleep(for: .zero) } catch { log.add("no duration") }
            do { try await Task.sleep(until: .now - .seconds(1)) } catch { log.add("no deadline") }
            log.add("unstructured \(await Task { Task.isCancelled }.value)")
        }.value
        return log.all
    }

    distributed func streams() async -> [String] {
        let log = Log()
        await Task {
            let (buffered, input) = AsyncStream.makeStream(of: Int.self)
            input.onTermination = { log.add("ended \($0)") }
            input.yield(1)
            input.yield(2)
            let unfolded = AsyncStream<Int> { 7 } onCancel: { log.add("unfolding cancelled") }
            var iterator = unfolded.makeAsyncIterator()
            let throwing = AsyncThrowingStream<Int, Error> { 8 }
            var other = throwing.makeAsyncIterator()
            cancelThisTask()
            for await value in buffered { log.add("read \(value)") }
            log.add("\(input.onTermination == nil) \(input.yield(3))")
            for _ in 0..<2 { log.add("unfolded \(await iterator.next() ?? 0)") }
            log.add("throwing \((try? await other.next()) ?? 0)")
        }.value
        return log.all
    }

    distributed func lateHandler() async -> [String] {
        let log = Log()
        do {
            let (stream, input) = AsyncStream.makeStream(of: Int.self)
            input.finish()
            input.onTermination = { log.add("late \($0)") }
            log.add("set")
            for await _ in stream {}
            log.add("read")
        }
        return log.all
    }

    distributed func twoErrors() async -> String {
        struct Named: Error { let name: String }
        do {
            try await withThrowingDiscardingTaskGroup { group in
                group.addTask { throw Named(name: "child") }
                try await Task.sleep(for: .milliseconds(50))
                throw Named(name: "body")
            }
        } catch { return (error as? Named)?.name ?? "other" }
        return "none"
    }
}
