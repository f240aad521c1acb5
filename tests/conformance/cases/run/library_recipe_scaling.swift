import Distributed
import Foundation

struct Ingredient: Codable {
    var name: String
    var amount: Double
    var unit: String
}

distributed actor Kitchen {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var pantry: [String: Measurement<UnitMass>] = [:]
    let units: [String: UnitMass] = ["g": .grams, "kg": .kilograms, "oz": .ounces, "lb": .pounds]

    distributed func parse(_ lines: [String]) throws -> [Ingredient] {
        let pattern = try NSRegularExpression(
            pattern: #"^(\d+(?:\.\d+)?)(?:/(\d+))?\s*([a-z]+)\s+(?:of\s+)?(.+)$"#,
            options: [.caseInsensitive])
        return lines.compactMap { line in
            guard
                let match = pattern.firstMatch(
                    in: line, options: [], range: NSRange(location: 0, length: line.utf16.count))
            else { return nil }
            func group(_ n: Int) -> String? {
                Range(match.range(at: n), in: line).map { String(line[$0]) }
            }
            return Ingredient(
                name: group(4)!, amount: Double(group(1)!)! / (group(2).flatMap(Double.init) ?? 1),
                unit: group(3)!.lowercased())
        }
    }

    distributed func stock(_ lines: [String]) throws {
        for item in try parse(lines) {
            guard let unit = units[item.unit] else { continue }
            let amount = Measurement(value: item.amount, unit: unit)
            pantry[item.name] = pantry[item.name].map { $0 + amount } ?? amount
        }
    }

    distributed func batches(of lines: [String]) throws -> Int {
        try parse(lines).map { item in
            let needed = Measurement(value: item.amount, unit: units[item.unit] ?? .grams)
                .converted(to: .grams)
            return Int((pantry[item.name]?.converted(to: .grams).value ?? 0) / needed.value)
        }.min() ?? 0
    }
}
