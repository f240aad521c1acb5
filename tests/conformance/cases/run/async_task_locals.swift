import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Trace {
    @TaskLocal static var requestID: String?
    @TaskLocal static var depth = 0
}

struct User: Sendable { let name: String }

@TaskLocal var currentUser = User(name: "guest")

func log(_ message: String) {
    print(String(repeating: "  ", count: Trace.depth) + "[\(Trace.requestID ?? "-")] \(currentUser.name): \(message)")
}

func span<T>(_ name: String, _ body: () async throws -> T) async rethrows -> T {
    log("begin \(name)")
    defer { log("end \(name)") }
    return try await Trace.$depth.withValue(Trace.depth + 1) { try await body() }
}

distributed actor Store {
    distributed func read(_ key: String) async -> Int {
        await span("read") {
            log("key \(key)")
            return key.count
        }
    }
}

distributed actor Gateway {
    distributed func handle(_ id: String, user: String) async throws -> [String] {
        let store = Store(actorSystem: actorSystem)
        return try await Trace.$requestID.withValue(id) {
            try await $currentUser.withValue(User(name: user)) {
                _ = try await span("handle") { try await store.read("profile") }
                async let child = Trace.requestID
                let inherited = Task { Trace.requestID }
                let detached = Task.detached { Trace.requestID }
                let grouped = await withTaskGroup(of: String?.self) { group in
                    group.addTask { Trace.$requestID.withValue("inner") { Trace.requestID } }
                    return await group.next() ?? nil
                }
                return await [child, inherited.value, detached.value, grouped].map { $0 ?? "none" }
            }
        }
    }

    distributed func outside() -> Int {
        log("outside")
        return Trace.$depth.withValue(7) { Trace.$depth.get() * 2 }
    }
}
