import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Disc: String, Codable { case red = "R", yellow = "Y"; var other: Disc { self == .red ? .yellow : .red } }
enum Status: Codable, Equatable { case next(Disc), won(by: Disc, line: [[Int]]), drawn }
enum MoveError: Error { case columnFull, outOfRange(ClosedRange<Int>), finished }

struct Grid: Hashable, CustomStringConvertible {
    static let (width, height) = (5, 4)
    var columns = [[Disc]](repeating: [], count: width)
    subscript(x: Int, y: Int) -> Disc? { columns.indices.contains(x) && columns[x].indices.contains(y) ? columns[x][y] : nil }
    var open: [Int] { columns.indices.filter { columns[$0].count < Self.height } }
    func dropping(_ disc: Disc, in column: Int) -> Grid { var copy = self; copy.columns[column].append(disc); return copy }

    func line(of disc: Disc) -> [[Int]]? {
        for x in 0..<Self.width {
            for y in 0..<Self.height where self[x, y] == disc {
                for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                    let cells = (0..<4).map { [x + dx * $0, y + dy * $0] }
                    if cells.allSatisfy({ self[$0[0], $0[1]] == disc }) { return cells }
                }
            }
        }
        return nil
    }

    func score(for disc: Disc, depth: Int) -> Int {
        if line(of: disc.other) != nil { return -1 - depth }
        return depth == 0 ? 0 : open.map { -dropping(disc, in: $0).score(for: disc.other, depth: depth - 1) }.max() ?? 0
    }

    var description: String { (0..<Self.height).reversed().map { y in (0..<Self.width).map { self[$0, y]?.rawValue ?? "·" }.joined() }.joined(separator: "\n") }
}

distributed actor Game {
    var grid = Grid()
    var status = Status.next(.red)

    distributed func play(_ columns: [Int]) throws -> Status {
        for column in columns {
            guard case .next(let disc) = status else { throw MoveError.finished }
            guard 0..<Grid.width ~= column else { throw MoveError.outOfRange(0...Grid.width - 1) }
            guard grid.open.contains(column) else { throw MoveError.columnFull }
            grid = grid.dropping(disc, in: column)
            status = grid.line(of: disc).map { .won(by: disc, line: $0) } ?? (grid.open.isEmpty ? .drawn : .next(disc.other))
        }
        print(grid)
        return status
    }

    distributed func hint() -> Int? {
        guard case .next(let disc) = status else { return nil }
        return grid.open.min { grid.dropping(disc, in: $0).score(for: disc.other, depth: 2) < grid.dropping(disc, in: $1).score(for: disc.other, depth: 2) }
    }
}
