import Distributed

struct Edge: Codable, Hashable {
    let a, b: Int
    let weight: Double
}

struct DisjointSets {
    private var parents: [Int]
    init(count: Int) { parents = Array(0..<count) }
    mutating func root(_ x: Int) -> Int {
        if parents[x] != x { parents[x] = root(parents[x]) }
        return parents[x]
    }
    mutating func join(_ a: Int, _ b: Int) -> Bool {
        let (x, y) = (root(a), root(b))
        parents[max(x, y)] = min(x, y)
        return x != y
    }
}

distributed actor Network {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var edges: [Edge] = []
    var size: Int { (edges.flatMap { [$0.a, $0.b] }.max() ?? -1) + 1 }

    distributed func link(_ more: [Edge]) {
        edges.append(contentsOf: more.lazy.filter { $0.a != $0.b })
    }

    distributed func cheapest() -> [Edge] {
        var sets = DisjointSets(count: size)
        return edges.sorted { $0.weight < $1.weight }.filter { sets.join($0.a, $0.b) }
    }

    distributed func distances() -> [[Double?]] {
        var table = [[Double]](repeating: .init(repeating: .infinity, count: size), count: size)
        for i in table.indices { table[i][i] = 0 }
        for edge in edges {
            table[edge.a][edge.b] = edge.weight
            table[edge.b][edge.a] = edge.weight
        }
        for k in 0..<size {
            for i in 0..<size {
                for j in 0..<size { table[i][j] = .minimum(table[i][j], table[i][k] + table[k][j]) }
            }
        }
        return table.map { $0.map { $0.isInfinite ? nil : $0 } }
    }

    distributed func pageRank(rounds: Int) -> [Double] {
        let outgoing = Dictionary(grouping: edges, by: \.a)
        return (0..<rounds).reduce(Array(repeating: 1 / Double(size), count: size)) { rank, _ in
            rank.indices.map { node in
                0.15 / Double(size) + 0.85
                    * edges.filter { $0.b == node }.map {
                        rank[$0.a] / Double(outgoing[$0.a]!.count)
                    }.reduce(0, +)
            }
        }
    }
}
