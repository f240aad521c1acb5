import Distributed

struct Cell: Hashable, Codable, Comparable {
    var x, y: Int
    var neighbours: [Cell] {
        (-1...1).flatMap { dx in
            (-1...1).compactMap { dy in (dx, dy) == (0, 0) ? nil : Cell(x: x + dx, y: y + dy) }
        }
    }
    static func < (a: Self, b: Self) -> Bool { (a.y, a.x) < (b.y, b.x) }
}

distributed actor World {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var alive = Set<Cell>()

    distributed func seed(_ rows: [String]) {
        alive = Set(
            rows.enumerated().flatMap { y, row in
                row.enumerated().filter { $0.element == "#" }.map { Cell(x: $0.offset, y: y) }
            })
    }

    distributed func step(_ times: Int) -> [Cell] {
        for _ in 0..<times {
            let counts = alive.flatMap(\.neighbours).reduce(into: [Cell: Int]()) {
                $0[$1, default: 0] += 1
            }
            alive = Set(
                counts.lazy.filter { [alive] in $1 == 3 || $1 == 2 && alive.contains($0) }.map(
                    \.key))
        }
        return alive.sorted()
    }

    distributed func render() -> [String] {
        guard let left = alive.map(\.x).min(), let right = alive.map(\.x).max(),
            let top = alive.min()?.y, let bottom = alive.max()?.y
        else { return [] }
        var canvas = Array(
            repeating: Array(repeating: Character("."), count: right - left + 1),
            count: bottom - top + 1)
        for cell in alive { canvas[cell.y - top][cell.x - left] = "#" }
        return canvas.map { String($0) }
    }

    distributed func runLengths() -> String {
        var runs: [(Character, Int)] = []
        for c in render().joined(separator: "$") {
            if runs.last?.0 == c {
                runs[runs.index(before: runs.endIndex)].1 += 1
            } else {
                runs.append((c, 1))
            }
        }
        return runs.map { $1 > 1 ? "\($1)\($0)" : "\($0)" }.joined()
    }
}
