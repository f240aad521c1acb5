import Distributed

distributed actor Documents {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var versions: [[String]] = []

    distributed func save(_ text: String) -> [String] {
        let lines = text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
        defer { versions.append(lines) }
        return lines.difference(from: versions.last ?? []).map { change in
            switch change {
            case let .insert(offset, element, _): return "+\(offset + 1) \(element)"
            case let .remove(offset, element, _): return "-\(offset + 1) \(element)"
            }
        }
    }

    distributed func distance(_ a: String, _ b: String) -> Int {
        var row = Array(0...b.count)
        for (i, x) in a.enumerated() {
            var next = [i + 1]
            for (j, y) in b.enumerated() {
                next.append(x == y ? row[j] : Swift.min(row[j], row[j + 1], next[j]) + 1)
            }
            row = next
        }
        return row.last!
    }
}
