import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@globalActor
actor Database {
    static let shared = Database()
}

@Database var rows: [String] = []

@Database func insert(_ row: String) -> Int {
    Database.assertIsolated()
    rows.append(row)
    return rows.count
}

@MainActor
final class ViewModel {
    var title = "empty"
    var updates = 0 { didSet { print("update \(updates)") } }
    nonisolated let name = "model"

    func refresh() async {
        let count = await rows.count
        MainActor.assertIsolated()
        title = "\(count) rows"
        updates += 1
    }

    func queue(_ labels: [String]) async -> [String] {
        var seen: [String] = []
        let tasks = labels.map { label in Task { seen.append(label) } }
        seen.append("first")
        for task in tasks { await task.value }
        return seen
    }
}

func legacyCallback() -> Int { MainActor.assumeIsolated { Counter.value } }

@MainActor enum Counter { static var value = 0 }

distributed actor Screen {
    var model: ViewModel?

    distributed func add(_ row: String) async -> String {
        if model == nil { model = await ViewModel() }
        print(await insert(row), model!.name)
        await model?.refresh()
        return await model?.title ?? ""
    }

    distributed func ordered(_ labels: [String]) async -> [String] { await ViewModel().queue(labels) }

    distributed func bump() async -> Int {
        await MainActor.run { Counter.value += 5 }
        let task = Task { @MainActor in
            Counter.value *= 2
            return legacyCallback()
        }
        let doubled = await task.value
        let stored = await Task { @Database in rows.joined(separator: "+") }.value
        print(stored)
        return await doubled + Counter.value
    }

    distributed func wrong() -> Int { legacyCallback() }
}
