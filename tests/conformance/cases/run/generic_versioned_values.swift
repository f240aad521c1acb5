import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Versioned<Value> {
    private(set) var revisions: [(version: Int, value: Value?)] = []
    func value(at version: Int = .max) -> Value? { revisions.last { $0.version <= version }?.value }
    mutating func set(_ value: Value?, at version: Int) { revisions.append((version, value)) }
}
extension Versioned where Value: Equatable {
    mutating func setIfChanged(_ new: Value?, at version: Int) -> Bool {
        guard new != value() else { return false }
        set(new, at: version)
        return true
    }
}

enum Change<Key: Hashable & Codable & Sendable, Value: Equatable & Codable & Sendable>: Codable, Equatable {
    case added(Key, Value), removed(Key), changed(Key, from: Value, to: Value)

    init?(key: Key, old: Value?, new: Value?) {
        switch (old, new) {
        case (nil, let new?): self = .added(key, new)
        case (_?, nil): self = .removed(key)
        case let (old?, new?) where old != new: self = .changed(key, from: old, to: new)
        default: return nil
        }
    }
}

struct Store<Key: Hashable & Comparable & Codable & Sendable, Value: Equatable & Codable & Sendable> {
    private var slots: [Key: Versioned<Value>] = [:]
    private(set) var version = 0
    subscript(key: Key) -> Value? {
        get { slots[key]?.value() }
        set { if slots[key, default: .init()].setIfChanged(newValue, at: version + 1) { version += 1 } }
    }
    func changes(since old: Int) -> [Change<Key, Value>] {
        slots.sorted { $0.key < $1.key }.compactMap { Change(key: $0, old: $1.value(at: old), new: $1.value()) }
    }
}

distributed actor Config {
    var store = Store<String, [Int]>()

    distributed func put(_ key: String, _ value: [Int]?) -> Int { store[key] = value; return store.version }
    distributed func push(_ key: String, _ item: Int) -> Int { store[key]?.append(item); return store.version }
    distributed func changes(since version: Int) -> [Change<String, [Int]>] { store.changes(since: version) }
}
