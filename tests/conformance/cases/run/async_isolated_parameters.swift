import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

actor Account {
    var balance = 0
    var history: [Int] = []

    subscript(index: Int) -> Int { history[index] }
    var isOverdrawn: Bool { balance < 0 }

    func run<T: Sendable>(_ body: @Sendable (isolated Account) throws -> T) rethrows -> T { try body(self) }
    func isolationIsSelf() async -> Bool { await runsOn(self) }

    nonisolated func unsafeBalance() -> Int { assumeIsolated { $0.balance } }
    func checkedBalance() -> Int {
        preconditionIsolated()
        return unsafeBalance()
    }
}

struct Refused: Error {}

func apply(_ amount: Int, to account: isolated Account) throws {
    guard account.balance + amount > -100 else { throw Refused() }
    account.balance += amount
    account.history.append(amount)
}

func runsOn(_ expected: Account?, isolation: isolated (any Actor)? = #isolation) async -> Bool {
    await Task.yield()
    return isolation === expected
}

func measured<T>(isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> T) async rethrows -> (T, Bool) {
    (try await work(), isolation != nil)
}

func outside() async -> Bool { await runsOn(nil) }

distributed actor Teller {
    let account = Account()
    var uses = 0

    distributed func move(_ amounts: [Int]) async throws -> Int {
        for amount in amounts { try await apply(amount, to: account) }
        print(await account[0], await account.isOverdrawn)
        return await account.run { $0.history.count * 1000 + $0.balance }
    }

    distributed func isolation() async -> [Bool] {
        let (_, isIsolated) = await measured { uses += 1 }
        return [await account.isolationIsSelf(), await outside(), await runsOn(account), isIsolated]
    }

    distributed func assumed() async -> Int { await account.checkedBalance() }
    distributed func misassumed() -> Int { account.unsafeBalance() }
}
