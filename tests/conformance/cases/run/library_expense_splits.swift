import Distributed
import Foundation

struct Expense: Codable {
    let payer: String
    let amount: Decimal
    let currency: String
    var weights: [String: Int]
}
struct Transfer: Codable, CustomStringConvertible {
    let from, to: String
    let amount: Decimal
    var description: String { "\(from) pays \(to) \(amount.formatted(.currency(code: "EUR")))" }
}

distributed actor Splitter {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    let rates: [String: Decimal] = [
        "EUR": 1, "USD": Decimal(92) / 100,
        "GBP": Decimal(sign: .plus, exponent: -3, significand: 1175),
    ]
    var balances: [String: Decimal] = [:]

    distributed func add(_ expense: Expense) -> Bool {
        guard let rate = rates[expense.currency.uppercased()], expense.amount > 0 else {
            return false
        }
        let total = Decimal(expense.weights.values.reduce(0, +))
        for (person, weight) in expense.weights.sorted(by: { $0.key < $1.key }) {
            var exact = expense.amount * rate * Decimal(weight) / total, share = Decimal()
            NSDecimalRound(&share, &exact, 2, .down)
            balances[person, default: 0] -= share
            balances[expense.payer, default: 0] += share
        }
        return true
    }

    distributed func settle() -> [String] {
        var transfers: [Transfer] = []
        while let debtor = balances.min(by: { $0.value < $1.value }),
            let creditor = balances.max(by: { $0.value < $1.value }), !debtor.value.isZero
        {
            let amount = min(abs(debtor.value), creditor.value)
            balances[debtor.key]! += amount
            balances[creditor.key]! -= amount
            transfers.append(Transfer(from: debtor.key, to: creditor.key, amount: amount))
        }
        return transfers.map(String.init)
    }
}
