import Distributed

protocol Logger: AnyObject { var lines: [String] { get }; func log(_ text: String) }
protocol Clock { func now() -> Int }
protocol Injectable { init(container: Container) throws }

final class MemoryLogger: Logger {
    private(set) var lines: [String] = []
    func log(_ text: String) { lines.append(text) }
}
struct FixedClock: Clock { func now() -> Int { 42 } }

enum ResolutionError: Error { case missing(String) }

final class Container {
    enum Scope { case transient, singleton }
    private var factories: [ObjectIdentifier: (scope: Scope, make: (Container) throws -> Any)] = [:]
    private var cache: [ObjectIdentifier: Any] = [:]

    @discardableResult
    func register<T>(_ type: T.Type = T.self, scope: Scope = .transient, _ make: @escaping (Container) throws -> T) -> Self {
        factories[ObjectIdentifier(type)] = (scope, make)
        return self
    }

    func resolve<T>(_ type: T.Type = T.self) throws -> T {
        let key = ObjectIdentifier(type)
        if let cached = cache[key] as? T { return cached }
        guard let entry = factories[key] else {
            if let injectable = type as? Injectable.Type { return try injectable.init(container: self) as! T }
            throw ResolutionError.missing(String(describing: type))
        }
        let made = try entry.make(self) as! T
        if entry.scope == .singleton { cache[key] = made }
        return made
    }
}

struct Greeter: Injectable {
    let logger: any Logger
    let clock: any Clock
    init(container: Container) throws {
        logger = try container.resolve()
        clock = try container.resolve()
    }
    func greet(_ name: String) { logger.log("\(clock.now()): hello \(name)") }
}

distributed actor Bootstrap {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func boot() throws -> [String] {
        let container = Container()
            .register(Logger.self, scope: .singleton) { _ in MemoryLogger() }
        do { _ = try container.resolve(Greeter.self) } catch { print(error) }
        container.register((any Clock).self) { _ in FixedClock() }
        try container.resolve(Greeter.self).greet("a")
        let second: Greeter = try container.resolve()
        second.greet("b")
        return try container.resolve(Logger.self).lines
    }
}
