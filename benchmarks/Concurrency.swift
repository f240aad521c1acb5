import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Link {
    let next: Link?

    init(next: Link?, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        self.next = next
    }

    distributed func pass(_ token: Int) async throws -> Int {
        guard let next else { return token + 1 }
        return try await next.pass(token + 1)
    }
}

actor Counter {
    var count = 0
    func add() { count += 1 }
}

distributed actor Bench {
    /// Each of `count` actors passes the token on, and waits for it to come back.
    distributed func ring(_ count: Int) async throws -> Int {
        var first: Link?
        for _ in 0..<count { first = Link(next: first, actorSystem: actorSystem) }
        return try await first?.pass(0) ?? 0
    }

    /// All `count` tasks sleep at once, and then meet at one actor.
    distributed func tasks(_ count: Int) async -> Int {
        let counter = Counter()
        await withTaskGroup(of: Void.self) { group in
            for index in 0..<count {
                group.addTask {
                    try? await Task.sleep(for: .seconds(1 + index % 100))
                    await counter.add()
                }
            }
        }
        return await counter.count
    }
}
