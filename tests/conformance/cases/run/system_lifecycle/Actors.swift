import Distributed

typealias DefaultDistributedActorSystem = Spy

final class Noisy {
    let name: String
    init(_ name: String) { self.name = name; print("make \(name)") }
    deinit { print("free \(name)") }
}

distributed actor Worker {
    let first = Noisy("first")
    let second: Noisy

    init(failingAt step: Int, actorSystem: Spy) throws {
        print("start")
        if step == 0 { throw Missing() }
        self.actorSystem = actorSystem
        print("has system")
        if step == 1 { throw Missing() }
        second = Noisy("second")
        print("whole")
        if step == 2 { throw Missing() }
        print("end")
    }

    init?(slowlyFailingAt step: Int, actorSystem: Spy) async {
        if step == 3 {
            second = Noisy("early second")
            print("before system")
            self.actorSystem = actorSystem
            print("whole")
            return
        }
        self.actorSystem = actorSystem
        print("has system")
        if step == 1 { return nil }
        second = Noisy("second")
        print("whole")
        if step == 2 { return nil }
        print("end")
    }

    init(delegating actorSystem: Spy) throws {
        try self.init(failingAt: -1, actorSystem: actorSystem)
        print("delegated")
    }

    deinit { print("deinit \(id)") }
}

distributed actor Bare {}

distributed actor Watcher {
    distributed func make(failingAt step: Int) throws -> Int { try Worker(failingAt: step, actorSystem: actorSystem).id }
    distributed func makeSlowly(failingAt step: Int) async -> Int? { await Worker(slowlyFailingAt: step, actorSystem: actorSystem)?.id }
    distributed func delegate() throws -> Int { try Worker(delegating: actorSystem).id }
    distributed func bare() -> Int { Bare(actorSystem: actorSystem).id }

    distributed func proxy() async throws -> [Bool] {
        let proxy = try Worker.resolve(id: 40, using: actorSystem)
        let other = try Worker.resolve(id: 40, using: actorSystem)
        let isLocal = await proxy.whenLocal { _ in true } ?? false
        print(proxy, proxy.id, Set([proxy, other]).count)
        return [proxy == other, proxy === other, isLocal, __isRemoteActor(proxy), __isLocalActor(self)]
    }
}
