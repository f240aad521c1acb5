import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Mishap: Error { case burnt(String) }

func cook(_ dish: String, milliseconds: Int, burns: Bool = false) async throws -> String {
    do {
        try await Task.sleep(for: .milliseconds(milliseconds))
    } catch {
        print("\(dish) cancelled")
        throw error
    }
    if burns { throw Mishap.burnt(dish) }
    return dish.uppercased()
}

func split(_ total: Int) async -> (half: Int, rest: Int) { (total / 2, total - total / 2) }

func fibonacci(_ n: Int) async -> Int {
    if n < 2 { return n }
    async let a = fibonacci(n - 1), b = fibonacci(n - 2)
    return await a + b
}

distributed actor Kitchen {
    var served = 0

    func serve() -> Int {
        served += 1
        return served
    }

    distributed func forgotten() async -> String {
        async let _ = cook("soup", milliseconds: 60_000)
        print("leaving")
        return "left"
    }

    distributed func failing() async throws -> [String] {
        async let toast = cook("toast", milliseconds: 5, burns: true)
        async let roast = cook("roast", milliseconds: 60_000)
        return try await [toast, roast]
    }

    distributed func patterns(_ total: Int) async -> [Int] {
        async let (half, rest) = split(total)
        async let pair = split(total * 3)
        async let typed: Double = Double(total) / 4
        async let number = serve()
        return await [rest, half, pair.half, Int(typed * 100), number]
    }

    distributed func rounds(_ count: Int) async throws -> Int {
        var length = 0
        for round in 0..<count {
            async let dish = cook("dish \(round)", milliseconds: round == 1 ? 60_000 : 1)
            if round == 1 { continue }
            length += try await dish.count
        }
        return length
    }

    distributed func tree(_ n: Int) async -> Int { await fibonacci(n) }

    distributed func parentCancelled() async -> String {
        let parent = Task.detached {
            async let stew = cook("stew", milliseconds: 60_000)
            return try await stew
        }
        parent.cancel()
        return "\(await parent.result)"
    }
}
