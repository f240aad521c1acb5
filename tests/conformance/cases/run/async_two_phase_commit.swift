import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Vote: String, Codable { case yes, no }
struct Deadline: Error {}

protocol Participant: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
    distributed func prepare(_ amount: Int) async throws -> Vote
    distributed func finish(committing: Bool) -> Int
}

distributed actor Shard: Participant {
    var balance: Int
    var reserved = 0
    let latency: Duration

    init(balance: Int, latency: Duration, actorSystem: ActorSystem) async {
        self.actorSystem = actorSystem
        self.balance = balance
        self.latency = latency
        await Task.yield()
    }

    distributed func prepare(_ amount: Int) async throws -> Vote {
        try await Task.sleep(for: latency * amount)
        guard balance >= amount else { return .no }
        reserved = amount
        return .yes
    }

    distributed func finish(committing: Bool) -> Int {
        if committing { balance -= reserved }
        reserved = 0
        return balance
    }
}

func finish(_ shard: any Participant, _ commits: Bool) async throws -> Int {
    try await shard.finish(committing: commits)
}

distributed actor Coordinator {
    var shards: [any Participant] = []

    init(actorSystem: ActorSystem) async {
        self.actorSystem = actorSystem
        for (balance, latency) in [(100, 1), (30, 2), (500, 5)] {
            shards.append(await Shard(balance: balance, latency: .milliseconds(latency), actorSystem: actorSystem))
        }
    }

    distributed func withdraw(_ amount: Int) async throws -> [Int] {
        let shards = shards
        let isAgreed: Bool
        do {
            isAgreed = try await withThrowingTaskGroup(of: Vote.self) { group in
                defer { group.cancelAll() }
                for shard in shards { group.addTask { try await shard.prepare(amount) } }
                group.addTask {
                    try await Task.sleep(for: .milliseconds(300), tolerance: .milliseconds(1))
                    throw Deadline()
                }
                return try await group.prefix(shards.count).allSatisfy { $0 == .yes }
            }
        } catch is Deadline {
            print("too slow")
            isAgreed = false
        }
        print(isAgreed ? "commit" : "abort")
        async let first = finish(shards[0], isAgreed)
        async let others = [finish(shards[1], isAgreed), finish(shards[2], isAgreed)]
        return try await [first] + others
    }
}
