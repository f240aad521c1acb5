import Distributed

struct Cycle: Error, CustomStringConvertible {
    let members: [String]
    var description: String { "cycle: " + members.joined(separator: " → ") }
}

distributed actor Builder {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var needs: [String: Set<String>] = [:]

    distributed func declare(_ target: String, needs others: Set<String>) {
        needs[target, default: []].formUnion(others)
        others.subtracting(needs.keys).forEach { needs[$0] = [] }
    }

    distributed func stages() throws -> [[String]] {
        var remaining = needs, stages: [[String]] = []
        while !remaining.isEmpty {
            let ready = remaining.filter(\.value.isEmpty).map(\.key).sorted()
            if ready.isEmpty { throw Cycle(members: remaining.keys.sorted()) }
            ready.forEach { remaining.removeValue(forKey: $0) }
            for key in remaining.keys { remaining[key]?.subtract(ready) }
            stages.append(ready)
        }
        return stages
    }

    distributed func affected(by target: String) -> [String] {
        var seen: Set = [target], queue: ArraySlice = [target]
        while let next = queue.popFirst() {
            for (name, _) in needs.filter({ $1.contains(next) }) where seen.insert(name).inserted {
                queue.append(name)
            }
        }
        return seen.sorted { ($0.count, $0) < ($1.count, $1) }
    }
}
