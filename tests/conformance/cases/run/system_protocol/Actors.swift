import Distributed

typealias DefaultDistributedActorSystem = Spy

protocol Named { func name() async throws -> String }

protocol Counting: DistributedActor where ActorSystem == Spy {
    distributed func count(from start: Int) -> Int
    distributed var size: Int { get }
}

@Resolvable
protocol Greeter: DistributedActor where ActorSystem: DistributedActorSystem<any Codable> {
    distributed func greet(_ name: String) -> String
    distributed func wave()
}

struct Outer { distributed actor Inner { distributed func poke(_: Int, _ b: Bool) {} } }

distributed actor Shop: Named, Counting, Greeter {
    distributed func ping() {}
    distributed func add(_ a: Int, b: Int8 = 2, to c: String) -> String { "\(a) \(b) \(c)" }
    distributed func fail(when flag: Bool) throws { if flag { throw Broken() } }
    distributed func echo<T: Codable>(_ value: T) -> T { value }
    distributed func opaque(_ value: some Codable & Equatable) -> Bool { value == value }
    distributed func name() -> String { "shop" }
    distributed func count(from start: Int) -> Int { start + size }
    distributed var size: Int { 7 }
    distributed func greet(_ name: String) -> String { "hello " + name }
    distributed func wave() { print("waving") }
}

distributed actor Box<Item: Codable & Sendable> {
    var items: [Item] = []
    distributed func put(_ item: Item) -> [Item] { items.append(item); return items }
}

distributed actor Caller {
    func far<Act: DistributedActor>(_ actor: Act) throws -> Act where Act.ActorSystem == Spy, Act.ID == Int {
        actorSystem.published[actor.id] = actor
        return try Act.resolve(id: actor.id, using: actorSystem)
    }

    lazy var shop = try! far(Shop(actorSystem: actorSystem))

    distributed func plain() async throws -> String {
        try await shop.ping()
        try await far(Outer.Inner(actorSystem: actorSystem)).poke(1, true)
        return try await shop.add(1, to: "x") + "\(try await shop.size)"
    }

    distributed func failing() async throws {
        try await shop.fail(when: false)
        try await shop.fail(when: true)
    }

    distributed func generic() async throws -> [String] {
        print(try await shop.echo(1.5), try await shop.opaque([1]))
        return try await shop.echo(["a"])
    }

    distributed func genericActor() async throws -> [Int8] { try await far(Box<Int8>(actorSystem: actorSystem)).put(4) }

    distributed func protocols() async throws -> String {
        let named: any Named = shop, counting: any Counting = shop
        func measure(_ each: some Counting) async throws -> Int { try await each.size }
        return "\(try await named.name()) \(try await counting.count(from: 1)) \(try await measure(shop))"
    }

    distributed func stubs() async throws -> String {
        let stub = try $Greeter<Spy>.resolve(id: shop.id, using: actorSystem)
        try await stub.wave()
        let greeter: any Greeter = stub
        return try await greeter.greet("you")
    }

    distributed func breaking() async throws -> String { try await shop.echo("break") }

    distributed func unfit() async -> String {
        await send(Message(values: [1], types: [Broken.self]), "$s3App4ShopC4echoyxxYaKSeRzSERzlFTE")
    }

    distributed func send(_ identifier: String) async -> String { await send(Message(values: [1]), identifier) }

    func send(_ message: Message, _ identifier: String) async -> String {
        do {
            return "\(try await actorSystem.deliver(message, to: shop.id, RemoteCallTarget(identifier)))"
        } catch {
            return "\((error as? ExecuteDistributedTargetError)?.errorCode ?? .other)"
        }
    }
}
