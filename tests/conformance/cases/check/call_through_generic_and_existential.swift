import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Worker: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {
    distributed func work() -> Int
}

extension Worker {
    func twice() -> Int { work() + work() }
    nonisolated func remotely() async throws -> Int { await work() }
}

struct Pool<Member: Worker> {
    var members: [String: Member]
    var spare: (any Worker)!

    func run(_ other: some Worker) async throws {
        _ = await members["a"]?.work()
        _ = try other.work()
        _ = await spare.work()
        for (_, member) in members {
            _ = await member.work()
        }
        _ = try members.values.first!.work()
    }
}
