import Distributed

struct Match: Codable, Hashable {
    let home, away: String
    var score: [Int]?
}

struct Row: Codable {
    var team: String
    var played = 0, points = 0, difference = 0
}

distributed actor Tournament {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var rounds: [[Match]] = []

    distributed func draw(_ teams: [String]) -> [[String]] {
        var wheel: [String?] = teams + (teams.count % 2 == 1 ? [nil] : [])
        rounds = (1..<wheel.count).map { _ in
            defer { wheel.insert(wheel.removeLast(), at: 1) }
            return zip(wheel, wheel.reversed()).prefix(wheel.count / 2).compactMap { home, away in
                guard let home, let away else { return nil }
                return Match(home: home, away: away)
            }
        }
        return rounds.map { $0.map { "\($0.home)–\($0.away)" } }
    }

    distributed func result(round: Int, _ scores: [String]) {
        for (index, text) in zip(rounds[round].indices, scores) {
            rounds[round][index].score = text.split(separator: ":").compactMap { Int($0) }
        }
    }

    distributed func table() -> [Row] {
        var rows: [String: Row] = [:]
        for match in rounds.joined() {
            guard let score = match.score else { continue }
            for (team, margin) in [
                (match.home, score[0] - score[1]), (match.away, score[1] - score[0]),
            ] {
                var row = rows[team] ?? Row(team: team)
                row.played += 1
                row.difference += margin
                row.points += [0, 1, 3][margin.signum() + 1]
                rows[team] = row
            }
        }
        return rows.values.sorted {
            (-$0.points, -$0.difference, $0.team) < (-$1.points, -$1.difference, $1.team)
        }
    }
}
