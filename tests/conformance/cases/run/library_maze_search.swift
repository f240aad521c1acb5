import Distributed

struct Position: Hashable, Codable { var row, column: Int }

enum Direction: CaseIterable {
    case up, right, down, left
    var offset: (Int, Int) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][Self.allCases.firstIndex(of: self)!]
    }
}

struct Grid<Cell>: Sequence {
    var rows: [[Cell]]
    subscript(p: Position) -> Cell? {
        rows.indices.contains(p.row) && rows[p.row].indices.contains(p.column)
            ? rows[p.row][p.column] : nil
    }
    func makeIterator() -> AnyIterator<(Position, Cell)> {
        AnyIterator(
            rows.enumerated().lazy.flatMap { r, row in
                row.enumerated().map { (Position(row: r, column: $0), $1) }
            }.makeIterator())
    }
}

distributed actor Robot {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func route(_ map: [String]) -> String? {
        let grid = Grid(rows: map.map(Array.init))
        guard let start = grid.first(where: { $1 == "S" })?.0 else { return nil }
        var paths: [Position: [Direction]] = [start: []], frontier = [start]
        while !frontier.isEmpty {
            let here = frontier.removeFirst()
            if grid[here] == "E" {
                return paths[here]!.map { String(describing: $0).prefix(1).uppercased() }.joined()
            }
            for direction in Direction.allCases {
                let next = Position(
                    row: here.row + direction.offset.0, column: here.column + direction.offset.1)
                guard let cell = grid[next], cell != "#", paths.index(forKey: next) == nil else {
                    continue
                }
                paths[next] = paths[here]! + CollectionOfOne(direction)
                frontier.append(next)
            }
        }
        return nil
    }

    distributed func knapsack(_ weights: [Int], _ values: [Int], limit: Int) -> Int {
        zip(weights, values).reduce(into: Array(repeating: 0, count: limit + 1)) { best, item in
            for room in stride(from: limit, through: item.0, by: -1) {
                best[room] = max(best[room], best[room - item.0] + item.1)
            }
        }[limit]
    }
}
