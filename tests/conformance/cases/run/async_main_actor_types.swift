import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@MainActor
protocol Observer: AnyObject {
    var seen: [Int] { get }
    func changed(to value: Int)
}

final class Label: Observer {
    private(set) var seen: [Int] = []

    func changed(to value: Int) {
        MainActor.preconditionIsolated("labels are drawn on the main actor")
        seen.append(value)
    }
}

@MainActor
class Screen {
    static let shared = Screen()
    var onChange: (@MainActor (Int) -> Void)?
    func title() -> String { "screen" }
}

final class Settings: Screen {
    override func title() -> String { MainActor.assumeIsolated { "settings of " + super.title() } }
}

struct Formatter {
    var prefix = "#"
}

@MainActor
extension Formatter {
    func format(_ value: Int) -> String {
        MainActor.assertIsolated()
        return prefix + String(value)
    }
}

@globalActor
struct Disk {
    actor Queue {}
    static let shared = Queue()
}

@Disk
final class Journal {
    var lines: [String] = []
    nonisolated init() {}

    func write(_ line: String) async {
        let text = await Formatter().format(lines.count)
        Disk.shared.assertIsolated()
        lines.append(text + line)
    }
}

actor Piggyback {
    nonisolated var unownedExecutor: UnownedSerialExecutor { MainActor.sharedUnownedExecutor }
    func peek() -> String { MainActor.assumeIsolated { Screen.shared.title() } }
}

distributed actor Store {
    var observers: [any Observer] = []
    let journal = Journal()

    distributed func publish(_ values: [Int]) async -> [[Int]] {
        observers.append(await Label())
        for value in values {
            for observer in observers { await observer.changed(to: value) }
        }
        var all: [[Int]] = []
        for observer in observers { all.append(await observer.seen) }
        return all
    }

    distributed func screens() async -> [String] {
        let screen: Screen = await Settings()
        let callback: @MainActor @Sendable (Int) -> String = { Formatter(prefix: "$").format($0) }
        let asAsync: (Int) async -> String = callback
        return await [screen.title(), Screen.shared.title(), callback(1), asAsync(2), Piggyback().peek()]
    }

    distributed func record(_ lines: [String]) async -> [String] {
        for line in lines { await journal.write(line) }
        return await journal.lines
    }

    @MainActor distributed func onMain() -> String { Formatter().format(9) }

    distributed func ownIsolation() async -> Int {
        assertIsolated()
        return count()
    }

    nonisolated func count() -> Int { assumeIsolated { $0.observers.count } }
}
