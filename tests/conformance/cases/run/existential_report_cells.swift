import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Cell { func text(width: Int) -> String; var natural: Int { get } }
extension Cell where Self: CustomStringConvertible { var natural: Int { description.count } }
extension Cell where Self: Numeric & CustomStringConvertible {
    func text(width: Int) -> String { String(repeating: " ", count: max(0, width - natural)) + description }
}
extension Int: Cell {}
extension Double: Cell {}
extension String: Cell { func text(width: Int) -> String { padding(toLength: width, withPad: " ", startingAt: 0) } }
extension Optional: Cell where Wrapped: Cell {
    var natural: Int { self?.natural ?? 1 }
    func text(width: Int) -> String { self?.text(width: width) ?? "–".text(width: width) }
}

struct Column<Row> {
    let title: String
    let cell: (Row) -> any Cell
    init(_ title: String, _ path: KeyPath<Row, some Cell>) { self.title = title; cell = { $0[keyPath: path] } }
}
struct City: Codable { let name: String; let people: Int; let area: Double?; var density: Int? { area.map { Int(Double(people) / $0) } } }

func total(of cells: [any Cell]) -> any Cell {
    if let numbers = cells as? [Int] { return numbers.reduce(0, +) }
    if let numbers = cells as? [Double?] { return numbers.compactMap { $0 }.reduce(0, +) }
    return ""
}

distributed actor Reports {
    distributed func table(_ cities: [City]) -> [String] {
        let columns = [Column<City>("City", \.name), Column("People", \.people), Column("km²", \.area), Column("Per km²", \.density)]
        let grid: [[any Cell]] = columns.map { column in
            let cells = cities.map(column.cell)
            return [column.title] + cells + [total(of: cells)]
        }
        let widths = grid.map { $0.map(\.natural).max() ?? 0 }
        return grid[0].indices.map { row in zip(grid, widths).map { $0[row].text(width: $1) }.joined(separator: "|") }
    }
}
