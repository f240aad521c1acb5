import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

func later(_ work: @escaping () -> Void) {}
func elsewhere(_ work: @escaping @Sendable () async -> Void) {}

distributed actor Clock {
    var ticks = 0
    lazy var first: Int = 0

    distributed func tick() -> Int { ticks }
    distributed var now: Int { tick() }

    init(actorSystem: ActorSystem) async {
        self.actorSystem = actorSystem
        _ = tick()
    }

    var doubled: Int { now * 2 }
    subscript(offset: Int) -> Int { tick() + offset }

    func all() async throws {
        _ = [1, 2].map { $0 + tick() }
        later { _ = self.tick() }
        elsewhere { _ = try? await self.tick() }
        _ = (self).tick()
        defer { _ = tick() }
        func inner() -> Int { tick() }
        _ = inner()
        async let a = tick()
        async let b = (try? other.tick()) ?? 0
        _ = await b
        _ = try await a
        _ = AsyncStream<Int> { $0.yield(self.tick()) }
        Task { _ = tick() }
    }

    var other: Clock { self }
}

func use(_ body: (isolated Clock) -> Int) {}
func caller() { use { $0.tick() }; use { clock in clock.now } }
