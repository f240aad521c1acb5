import Distributed

distributed actor Election {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var ballots: [[String]] = []

    distributed func cast(_ ranking: [String], copies: Int) -> Int {
        var seen = Set<String>()
        ballots.append(
            contentsOf: repeatElement(ranking.filter { seen.insert($0).inserted }, count: copies))
        return ballots.count
    }

    distributed func instantRunoff() -> String? {
        var running = Set(ballots.joined())
        for round in 1... {
            let firsts = ballots.compactMap { $0.first(where: running.contains) }
            let tally = running.sorted().map { name in
                (name: name, votes: firsts.filter { $0 == name }.count)
            }
            print("round", round, tally, separator: "\t")
            guard let leader = tally.max(by: { $0.votes < $1.votes }),
                let last = tally.min(by: { $0.votes < $1.votes })
            else { break }
            if leader.votes * 2 > firsts.count { return leader.name }
            running.remove(last.name)
        }
        return nil
    }

    distributed func seats(_ total: Int) -> [String: Int] {
        let votes = Dictionary(ballots.compactMap(\.first).map { ($0, 1.0) }, uniquingKeysWith: +)
        let quotients = votes.flatMap { party, count in
            (1...total).map { (party, count / Double($0)) }
        }
        return quotients.sorted { $0.1 != $1.1 ? $0.1 > $1.1 : $0.0 < $1.0 }.prefix(total).reduce(
            into: [:]) { $0[$1.0, default: 0] += 1 }
    }
}
