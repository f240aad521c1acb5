import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Feed {
    distributed func latest() -> Int { 0 }
}

func ticks(from start: Int) -> AsyncStream<Int> { AsyncStream { $0.finish() } }

func follow(_ feed: Feed, isLive: Bool) async throws -> Int {
    for try await tick in ticks(from: feed.latest()) { print(tick) }
    for await tick in ticks(from: try feed.latest()) { print(tick) }
    let value = if isLive {
        await feed.latest()
    } else {
        try await feed.latest()
    }
    func later() async throws -> Int {
        try feed.latest()
    }
    return try await later() + value
}
