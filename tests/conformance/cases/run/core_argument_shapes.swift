import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Nothing: Codable {}

struct Reading: Codable, Equatable {
    var value: Int64
    var isFinal: Bool
}

enum Command: Codable, Equatable {
    case stop
    case turn(degrees: Int16)
    case say(String, loud: Bool?)
    indirect case twice(Command)
}

enum Channel: UInt8, Codable { case left = 1, right }

final class Note: Codable {
    var text: String
    var next: Note?
}

distributed actor Console {
    private let name: String
    private var limits: [Channel: Int]
    private var last: Command?

    init(name: String, limit: Int = 3, first: Command?, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        self.name = name
        limits = [.left: limit]
        last = first
    }

    distributed func packed(_ a: Reading, _ b: UInt8, _ c: Nothing, _ d: Float, _ e: Reading?, _ f: Bool?) -> String {
        "\(a) \(b) \(c) \(d) \(e as Any) \(f as Any)"
    }

    distributed func wide(_ flag: Bool, _ big: Int128, _ top: UInt64, _ bottom: Int64) -> [String] {
        [flag.description, "\(big &* 2)", "\(top)", "\(bottom)"]
    }

    distributed func extremes() -> [UInt64] { [.max, 1 << 53 + 1] }

    distributed func obey(_ command: Command) -> Command? {
        defer { last = command }
        return last
    }

    distributed func tables(_ names: [String: [Int?]], _ numbers: [Int: Channel], _ tags: Set<String>) -> [String: [Int?]] {
        print(numbers.sorted { $0.key < $1.key }, tags.sorted())
        return names
    }

    distributed func window(_ range: ClosedRange<Int>, _ open: Range<Double>, _ wait: Duration) -> Range<Int> {
        print(open, wait)
        return range.lowerBound..<range.upperBound
    }

    distributed func chain(_ note: Note) -> Note {
        note.next?.text += " (\(name))"
        return note
    }

    distributed func text(_ value: String) -> String { "\(value.count):\(value)/\u{0}\u{7F}" }

    distributed func narrow(_ value: Float, _ other: Double) -> [Double] { [Double(value), other / 3, -0.0] }

    distributed func nested(_ value: Int??) -> String { "\(value as Any)" }

    distributed var limit: [Channel: Int] { limits }
    distributed func nothing(_ value: Nothing) -> Nothing? { value }
}
