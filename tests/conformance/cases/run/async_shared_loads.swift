import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum LoadError: Error { case missing(String) }

actor Cache<Key: Hashable & Sendable, Value: Sendable> {
    private enum Entry {
        case loading(Task<Value, Error>)
        case ready(Value)
    }

    private var entries: [Key: Entry] = [:]
    private let load: @Sendable (Key) async throws -> Value
    private(set) var loads = 0

    init(load: @escaping @Sendable (Key) async throws -> Value) { self.load = load }

    subscript(key: Key) -> Value {
        get async throws {
            switch entries[key] {
            case .ready(let value): return value
            case .loading(let task): return try await task.value
            case nil:
                loads += 1
                let task = Task { try await load(key) }
                entries[key] = .loading(task)
                do {
                    let value = try await task.value
                    entries[key] = .ready(value)
                    return value
                } catch {
                    entries[key] = nil
                    throw error
                }
            }
        }
    }
}

@Sendable func download(_ name: String) async throws -> [UInt8] {
    try await Task.sleep(nanoseconds: 60 * 1_000_000)
    guard name.hasSuffix(".png") else { throw LoadError.missing(name) }
    return Array(name.utf8)
}

distributed actor Images {
    let cache = Cache(load: download)

    distributed func sizes(_ names: [String]) async -> [String: Int?] {
        let sizes = await withTaskGroup(of: (String, Result<Int, Error>).self, returning: [String: Int?].self) { [cache] group in
            names.forEach { name in
                group.addTask(priority: .utility) {
                    do { return (name, .success(try await cache[name].count)) } catch { return (name, .failure(error)) }
                }
            }
            var sizes: [String: Int?] = [:]
            for await case let (name, result) in group { sizes[name] = .some(try? result.get()) }
            return sizes
        }
        print("loads:", await cache.loads)
        return sizes
    }
}
