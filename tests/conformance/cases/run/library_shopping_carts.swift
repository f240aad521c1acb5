import Distributed
import Foundation

struct Product: Codable, Hashable {
    let name: String
    let cents: Int
    var tags: [String] = []
}

protocol Promotion: CustomStringConvertible { func saving(on cart: [Product: Int]) -> Int }

struct ThreeForTwo: Promotion {
    let tag: String
    var description: String { "3 for 2 on \(tag.capitalized)" }
    func saving(on cart: [Product: Int]) -> Int {
        let prices = cart.filter { $0.key.tags.contains(tag) }.flatMap {
            Array(repeating: $0.key.cents, count: $0.value)
        }.sorted(by: >)
        return prices.indices.filter { $0 % 3 == 2 }.reduce(0) { $0 + prices[$1] }
    }
}

struct PercentOff: Promotion {
    let share: Double
    var description: String { share.formatted(.percent) + " off" }
    func saving(on cart: [Product: Int]) -> Int {
        Int(
            (Double(cart.reduce(0) { $0 + $1.key.cents * $1.value }) * share).rounded(
                .toNearestOrEven))
    }
}

distributed actor Checkout {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var cart: [Product: Int] = [:]
    let promotions: [any Promotion] = [ThreeForTwo(tag: "fruit"), PercentOff(share: 0.125)]

    distributed func change(_ product: Product, by delta: Int) -> Int {
        let quantity = cart[product, default: 0] + delta
        cart[product] = quantity > 0 ? quantity : nil
        return cart.values.reduce(0, +)
    }

    distributed func receipt() -> String {
        func row(_ label: String, _ cents: Int) -> String {
            let amount = (Double(cents) / 100).formatted(.number.precision(.fractionLength(2)))
            return label + String(repeating: " ", count: max(1, 28 - label.count - amount.count))
                + amount
        }
        var rows = cart.sorted {
            $0.key.name.localizedStandardCompare($1.key.name) == .orderedAscending
        }.map { row("\($1)× \($0.name)", $0.cents * $1) }
        if let best = promotions.max(by: { $0.saving(on: cart) < $1.saving(on: cart) }) {
            rows.append(row("\(best)", -best.saving(on: cart)))
        }
        return rows.joined(separator: "\n")
    }

    distributed func change(for cents: Int) -> [Int: Int] {
        var rest = cents
        return Dictionary(
            uniqueKeysWithValues: [100, 25, 10, 5, 1].compactMap { coin in
                defer { rest %= coin }
                return rest >= coin ? (coin, rest / coin) : nil
            })
    }
}
