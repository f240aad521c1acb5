import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Lines {
    private final class Storage {
        var items: [String]
        init(_ items: [String]) { self.items = items; if !items.isEmpty { print("allocate", items.count) } }
        deinit { print("free", items.count) }
    }
    private var storage = Storage([])
    var items: [String] { storage.items }
    mutating func edit<T>(_ change: (inout [String]) throws -> T) rethrows -> T {
        if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.items) }
        return try change(&storage.items)
    }
}
enum EditError: Error { case noLine(Int) }

distributed actor Documents {
    var current = Lines()
    var saved: [Lines] = [] { didSet { if saved.count > 2 { saved.removeFirst() } } }

    private func transaction<T>(named name: String = #function, _ change: (inout [String]) throws -> T) rethrows -> T {
        let before = current
        var succeeded = false
        defer { print(name, succeeded ? "kept" : "undone"); if !succeeded { current = before } }
        let value = try current.edit(change)
        succeeded = true
        return value
    }

    distributed func append(_ line: String) -> Int { current.edit { $0.append(line); return $0.count } }
    distributed func save() { saved.append(current) }

    distributed func shout(_ numbers: [Int]) throws -> [String] {
        try transaction { lines in
            try numbers.forEach {
                guard lines.indices.contains($0) else { throw EditError.noLine($0) }
                lines[$0] = lines[$0].uppercased()
            }
        }
        return current.items
    }

    distributed var history: [[String]] { saved.map(\.items) + [current.items] }
}
