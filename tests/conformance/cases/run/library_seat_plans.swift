import Distributed

struct Seat: Codable, Hashable, Comparable, LosslessStringConvertible {
    let row: Int
    let letter: String

    init(row: Int, letter: String) {
        self.row = row
        self.letter = letter
    }
    init?(_ text: String) {
        guard let last = text.last, ("A"..."D").contains(last), let row = Int(text.dropLast())
        else { return nil }
        self.init(row: row, letter: String(last))
    }

    var description: String { "\(row)\(letter)" }
    static func < (a: Seat, b: Seat) -> Bool {
        a.row == b.row ? a.letter < b.letter : a.row < b.row
    }
}

distributed actor Cabin {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    static let letters = (UnicodeScalar("A").value...UnicodeScalar("D").value).compactMap(
        UnicodeScalar.init
    ).map { String($0) }
    var owners: [Seat: String] = [:]
    var waitlist: [(name: String, party: Int)] = []

    private func row(_ number: Int) -> [Seat] { Self.letters.map { Seat(row: number, letter: $0) } }

    distributed func reserve(_ name: String, party: Int) -> [String] {
        let runs = (1...2).lazy.flatMap { self.row($0).split { self.owners.keys.contains($0) } }
        guard let run = runs.first(where: { $0.count >= party }) else {
            waitlist.append((name, party))
            return []
        }
        run.prefix(party).forEach { owners[$0] = name }
        return run.prefix(party).map(String.init)
    }

    distributed func cancel(_ seat: String) throws -> [String] {
        guard let name = Seat(seat).flatMap({ owners[$0] }) else { return [] }
        owners = owners.filter { $0.value != name }
        let queue = waitlist
        waitlist.removeAll()
        return queue.flatMap { reserve($0.name, party: $0.party) }
    }

    distributed func chart() -> String {
        (1...2).map { number in String(row(number).map { owners[$0]?.first ?? "·" }) }.joined(
            separator: "\n")
    }
}
