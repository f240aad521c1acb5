import Distributed
import Foundation

enum Grade: String, Codable, CaseIterable, CodingKeyRepresentable {
    case a = "A", b = "B", c = "C", f = "F"
    init(score: Double) {
        switch score {
        case 90...: self = .a
        case 80..<90: self = .b
        case ..<60: self = .f
        default: self = .c
        }
    }
}

distributed actor Course {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var scores: [String: [Double?]] = [:]
    let weights = [0.2, 0.3, 0.5]

    distributed func enter(_ row: String) -> Int {
        let cells = row.components(separatedBy: "|").map { $0.trimmingCharacters(in: .whitespaces) }
        scores[cells[0]] = cells[1...].map(Double.init)
        return scores[cells[0]]!.filter { $0 == nil }.count
    }

    private var totals: [String: Double] {
        scores.mapValues { zip($0, weights).reduce(0) { $0 + ($1.0 ?? 0) * $1.1 } }
    }

    distributed func distribution() -> [Grade: [String]] {
        Dictionary(grouping: totals.keys.sorted()) { Grade(score: totals[$0]!) }
    }

    distributed func report() -> [String] {
        let values = totals.values.sorted()
        let mean = values.reduce(0, +) / Double(values.count)
        let deviation = (values.map { pow($0 - mean, 2) }.reduce(0, +) / Double(values.count))
            .squareRoot()
        return totals.sorted { $0.value > $1.value }.map { name, total in
            let parts = name.split(separator: " ")
            let z = (total - mean) / deviation
            return String(
                format: "%@, %@. %5.1f z=%+.2f p=%.0f%%", parts.last!.uppercased(),
                String(parts[0].prefix(1)), total, z, 50 * (1 + erf(z / 2.0.squareRoot())))
        }
    }
}
