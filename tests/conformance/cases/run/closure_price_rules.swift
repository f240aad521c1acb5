import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Basket: Codable { var items: [String: Int]; var coupon: String? }
struct Quote: Codable { var cents: Int; var applied: [String] = [] }

final class Rule {
    typealias Action = (Basket, inout Quote) throws -> Bool
    let name: String
    private let action: Action
    private(set) var uses = 0 { didSet { onUse?(self) } }
    var onUse: ((Rule) -> Void)?
    init(_ name: String = #function, _ action: @escaping Action) { self.name = name; self.action = action }
    deinit { print("dropped", name, uses) }
    func apply(to quote: inout Quote, _ basket: Basket) throws {
        if try action(basket, &quote) { quote.applied.append(name); uses += 1 }
    }
}
enum CouponError: Error { case unknown(String), spent }

func threeForTwo(_ item: String, price: Int) -> Rule {
    Rule { basket, quote in
        let free = basket.items[item, default: 0] / 3
        quote.cents -= free * price
        return free > 0
    }
}

func coupons(_ percents: [String: Int], budget: Int) -> Rule {
    var left = budget
    return Rule {
        guard let code = $0.coupon?.uppercased() else { return false }
        guard let percent = percents[code] else { throw CouponError.unknown(code) }
        let off = $1.cents * percent / 100
        guard off <= left else { throw CouponError.spent }
        left -= off
        $1.cents -= off
        return true
    }
}

distributed actor Pricing {
    let prices = ["tea": 250, "cake": 400]
    lazy var rules: [Rule] = {
        let rules = [threeForTwo("tea", price: prices["tea"]!), coupons(["TEN": 10], budget: 150)]
        rules.forEach { $0.onUse = { print($0.name, "used", $0.uses) } }
        return rules
    }()

    distributed func quote(_ basket: Basket) throws -> Quote {
        var quote = Quote(cents: basket.items.reduce(0) { $0 + (prices[$1.key] ?? 0) * $1.value })
        for rule in rules { try rule.apply(to: &quote, basket) }
        return quote
    }

    distributed func retire() -> Int { rules.removeFirst().uses }
}
