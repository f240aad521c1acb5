import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Sale: Codable { let shop: String; let item: String; let price: Double }

distributed actor Sums {
    distributed func summary(_ sales: [Sale]) -> [String] {
        let totals = sales.reduce(into: [:]) { $0[$1.shop, default: 0] += $1.price }
        let items = sales.reduce(into: [:]) { found, sale in found[sale.shop, default: []].append(sale.item) }
        let shops = sales.reduce(into: [:]) { $0[$1.item, default: []].insert($1.shop) } as [String: Set<String>]
        let last = sales.reduce(into: [:]) { $0[$1.item] = $1.price }
        let names = sales.reduce(into: []) { if !$1.item.isEmpty { $0.append($1.item) } }
        let backwards = sales.reduce([]) { [$1.price] + $0 }
        let letters = sales.reduce(into: []) { $0 += Array($1.shop) }
        return [
            "\(type(of: totals)) \(totals.sorted { $0.key < $1.key })", "\(type(of: items)) \(items["a"] ?? [])",
            "\(shops["x"]!.sorted())", "\(type(of: last)) \(last["x"]!)", "\(type(of: names)) \(names)",
            "\(type(of: backwards)) \(backwards)", "\(type(of: letters)) \(letters)",
        ]
    }

    distributed func inferred(_ sales: [Sale]) -> [String] {
        func describe<Value: CustomStringConvertible>(_ value: Value = 7, then next: some Sequence = [1.5]) -> String { "\(value) \(Value.self) \(next)" }
        return [describe(), describe("s"), describe(then: "ab")]
    }
}
