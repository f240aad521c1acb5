import Distributed
import Foundation

struct Matrix: Codable, Equatable, ExpressibleByArrayLiteral, CustomStringConvertible {
    var rows: [[Double]]
    init(_ rows: [[Double]]) { self.rows = rows }
    init(arrayLiteral rows: [Double]...) { self.rows = rows }
    var transposed: Matrix { Matrix(rows[0].indices.map { column in rows.map { $0[column] } }) }
    var description: String {
        rows.map { $0.map { String(format: "% .3f", $0) }.joined(separator: " ") }.joined(
            separator: "\n")
    }

    static func * (a: Matrix, b: Matrix) -> Matrix {
        Matrix(a.rows.map { row in b.transposed.rows.map { zip(row, $0).map(*).reduce(0, +) } })
    }
}

struct Singular: Error {}

distributed actor Solver {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func solve(_ matrix: [[Double]], _ values: [Double]) throws -> [Double] {
        var rows = zip(matrix, values).map { $0 + [$1] }
        let n = rows.count
        for column in 0..<n {
            let pivot = (column..<n).max { abs(rows[$0][column]) < abs(rows[$1][column]) }!
            guard rows[pivot][column].magnitude > .ulpOfOne else { throw Singular() }
            rows.swapAt(column, pivot)
            for row in (0..<n).filter({ $0 != column }) {
                let factor = rows[row][column] / rows[column][column]
                rows[row] = zip(rows[row], rows[column]).map { $0 - factor * $1 }
            }
        }
        return rows.enumerated().map { i, row in row[n] / row[i] }
    }

    distributed func rotate(degrees: Double) -> Bool {
        let angle = degrees * .pi / 180
        let rotation: Matrix = [[cos(angle), -sin(angle)], [sin(angle), cos(angle)]]
        print(rotation)
        let identity = (rotation * rotation.transposed).rows.joined().map { Int($0.rounded()) }
        return identity == [1, 0, 0, 1]
    }
}
