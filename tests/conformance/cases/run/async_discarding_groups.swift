import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Crash: Error { let worker: Int }

actor Ledger {
    var entries: [String] = []
    func add(_ entry: String) { entries.append(entry) }
}

distributed actor Server {
    distributed func serve(_ count: Int) async -> [String] {
        let ledger = Ledger()
        await withDiscardingTaskGroup { group in
            for index in 0..<count { group.addTask { await ledger.add("request \(index)") } }
        }
        return await ledger.entries.sorted()
    }

    distributed func supervise(crashing: Int) async -> [String] {
        let ledger = Ledger()
        do {
            try await withThrowingDiscardingTaskGroup { group in
                for worker in 0..<3 {
                    group.addTask {
                        if worker == crashing { throw Crash(worker: worker) }
                        do { try await Task.sleep(for: .milliseconds(300)) } catch { return await ledger.add("\(worker) stopped") }
                        await ledger.add("\(worker) done")
                    }
                }
            }
        } catch {
            await ledger.add("\(error)")
        }
        return await ledger.entries.sorted()
    }

    distributed func window(_ values: [Int], width: Int) async -> Int {
        await withTaskGroup(of: Int.self) { group in
            var pending = values.makeIterator()
            for _ in 0..<width {
                if let value = pending.next() { group.addTask { value * value } }
            }
            var total = 0
            for await square in group {
                total += square
                if let value = pending.next() { group.addTask { value * value } }
            }
            print(group.isEmpty, group.isCancelled)
            group.cancelAll()
            print(group.addTaskUnlessCancelled { 1 })
            group.addTask { Task.isCancelled ? 1000 : 0 }
            return await total + group.next()!
        }
    }

    distributed func results(_ values: [Int]) async -> [String] {
        await withThrowingTaskGroup(of: Int.self) { group in
            for value in values {
                group.addTask {
                    guard value >= 0 else { throw Crash(worker: value) }
                    return value
                }
            }
            var seen: [String] = []
            while let result = await group.nextResult() {
                switch result {
                case .success(let value): seen.append("ok \(value)")
                case .failure(let error): seen.append("failed \(error)")
                }
            }
            return seen.sorted()
        }
    }

    distributed func waitsForAll() async -> [String] {
        let ledger = Ledger()
        try? await withThrowingTaskGroup(of: Void.self) { group in
            group.addTask { throw Crash(worker: 0) }
            group.addTask {
                try await Task.sleep(for: .milliseconds(100))
                await ledger.add("slow one finished")
            }
            try await group.waitForAll()
        }
        await withThrowingTaskGroup(of: Void.self) { group in
            group.addTask { throw Crash(worker: 1) }
            group.addTask { await ledger.add("unawaited") }
        }
        return await ledger.entries
    }
}
