import Distributed
import Foundation

struct Sale: Codable, Equatable {
    let region: String
    let item: String
    let units: Int
    let price: Double
}
enum CSVError: Error { case missingColumn(String), badRow(line: Int) }

distributed actor Reports {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private var sales: [Sale] = []

    private func fields(_ line: Substring) -> [String] {
        var result = [""], quoted = false
        var iterator = line.makeIterator()
        while let c = iterator.next() {
            switch (c, quoted) {
            case ("\"", _): quoted.toggle()
            case (",", false): result.append("")
            default: result[result.endIndex - 1].append(c)
            }
        }
        return result.map { $0.trimmingCharacters(in: .whitespaces) }
    }

    distributed func load(_ text: String) throws -> Int {
        let lines = text.split(whereSeparator: \.isNewline)
        guard let header = lines.first.map(fields) else { return 0 }
        let column = Dictionary(
            uniqueKeysWithValues: header.enumerated().map { ($1.lowercased(), $0) })
        for name in ["region", "item", "units", "price"] where column[name] == nil {
            throw CSVError.missingColumn(name)
        }
        for (number, line) in zip(2..., lines.dropFirst()) {
            let row = fields(line)
            guard row.count == header.count, let units = Int(row[column["units"]!]),
                let price = Double(row[column["price"]!])
            else {
                throw CSVError.badRow(line: number)
            }
            sales.append(
                .init(
                    region: row[column["region"]!], item: row[column["item"]!], units: units,
                    price: price))
        }
        return sales.count
    }

    distributed func table() -> [String] {
        let totals = Dictionary(grouping: sales, by: \.region).mapValues {
            $0.reduce(0) { $0 + Double($1.units) * $1.price }
        }
        let width = totals.keys.map(\.count).max() ?? 0
        return totals.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map { region, total in
            region.padding(toLength: width + 2, withPad: ".", startingAt: 0)
                + String(format: "%9.2f", total)
        }
    }
}
