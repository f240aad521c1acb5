import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Node {
    let number: Int
    var next: Node?

    init(number: Int, next: Node?, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        self.number = number
        self.next = next
    }

    distributed func pass(_ token: Int) async throws -> Int {
        try await next?.pass(token + number) ?? token
    }
}

func depth(_ n: Int) async -> Int { n == 0 ? 0 : await depth(n - 1) + 1 }

distributed actor Ring {
    distributed func relay(_ count: Int) async throws -> Int {
        var head: Node?
        for number in 0..<count { head = Node(number: number, next: head, actorSystem: actorSystem) }
        return try await head!.pass(0)
    }

    distributed func recurse(_ n: Int) async -> Int { await depth(n) }

    distributed func chain(_ count: Int) async -> Int {
        var last = Task { 0 }
        for _ in 0..<count {
            let previous = last
            last = Task { await previous.value + 1 }
        }
        return await last.value
    }
}
