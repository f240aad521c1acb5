import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Player: Codable, Hashable { let id: UUID; var name: String; var rating = 1000.0; var results: [Outcome] = [] }
enum Outcome: Double, Codable, CaseIterable { case loss = 0, draw = 0.5, win = 1
    var opposite: Outcome { Outcome(rawValue: 1 - rawValue)! }
}
enum LadderError: Error, Equatable { case taken(name: String), unknown(Set<String>) }

distributed actor Ladder {
    private var players: [String: Player] = [:]

    distributed func join(_ name: String) throws -> Int {
        let key = name.trimmingCharacters(in: .whitespaces).lowercased()
        guard players[key] == nil else { throw LadderError.taken(name: key) }
        players[key] = Player(id: UUID(), name: name.capitalized)
        return Set(players.values.map(\.id)).count
    }

    distributed func report(_ first: String, _ outcome: Outcome, _ second: String) throws -> [Int] {
        guard var a = players[first], var b = players[second] else { throw LadderError.unknown(Set([first, second]).subtracting(players.keys)) }
        let expected = 1 / (1 + pow(10, (b.rating - a.rating) / 400))
        let change = (a.results.count < 2 ? 40 : 20) * (outcome.rawValue - expected)
        a.rating += change
        b.rating -= change
        a.results.append(outcome)
        b.results.append(outcome.opposite)
        players.merge([first: a, second: b]) { _, new in new }
        return [a, b].map { Int($0.rating.rounded()) }
    }

    distributed var table: [String] {
        let width = players.values.map(\.name.count).max() ?? 0
        return players.values.sorted { $0.rating > $1.rating }.enumerated().map { place, player in
            let counts = Outcome.allCases.reversed().map { outcome in String(player.results.filter { $0 == outcome }.count) }
            let streak = player.results.reversed().prefix { $0 == player.results.last }.count
            return "\(place + 1). " + player.name.padding(toLength: width, withPad: ".", startingAt: 0) + String(format: " %7.2f %@ x%d", player.rating, counts.joined(separator: "-"), streak)
        }
    }
}
