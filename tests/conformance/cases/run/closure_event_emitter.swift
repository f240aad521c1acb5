import Distributed

final class Subscription {
    private let onCancel: () -> Void
    init(_ onCancel: @escaping () -> Void) { self.onCancel = onCancel }
    deinit { onCancel() }
}

final class Emitter<Event> {
    private var handlers: [Int: (Event) -> Void] = [:]
    private var nextID = 0
    var count: Int { handlers.count }

    func subscribe(_ handler: @escaping (Event) -> Void) -> Subscription {
        defer { nextID += 1 }
        handlers[nextID] = handler
        return Subscription { [weak self, id = nextID] in self?.handlers[id] = nil }
    }

    func emit(_ event: Event) {
        handlers.sorted { $0.key < $1.key }.forEach { $0.value(event) }
    }
}

class Screen {
    var log: [String] = []
    var bag: [Subscription] = []
    func bind(to emitter: Emitter<String>) {
        bag.append(emitter.subscribe { [weak self] in self?.handle($0) })
    }
    func handle(_ text: String) { log.append(text) }
}

final class LoudScreen: Screen {
    override func handle(_ text: String) { super.handle(text.uppercased()) }
}

distributed actor Hub {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    let emitter = Emitter<String>()
    var screens: [Screen] = []

    distributed func run() -> [[String]] {
        screens = [Screen(), LoudScreen()]
        screens.forEach { $0.bind(to: emitter) }
        ["a", "b"].forEach(emitter.emit)
        return screens.map(\.log)
    }

    distributed func afterRelease() -> Int {
        screens.removeLast()
        return emitter.count
    }
}
