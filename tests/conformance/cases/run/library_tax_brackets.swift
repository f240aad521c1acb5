import Distributed
import Foundation

struct Bracket: Codable {
    let upTo: Decimal?
    let percent: Decimal
}

distributed actor Taxes {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var brackets: [Bracket] = []

    distributed func configure(_ table: [Bracket]) {
        brackets = table.sorted {
            $0.upTo ?? .greatestFiniteMagnitude < $1.upTo ?? .greatestFiniteMagnitude
        }
    }

    private func due(_ income: Decimal) -> Decimal {
        var floor: Decimal = 0, tax: Decimal = 0
        for bracket in brackets where income > floor {
            let ceiling = Swift.min(bracket.upTo ?? income, income)
            tax += (ceiling - floor) * bracket.percent / 100
            floor = ceiling
        }
        return tax
    }

    distributed func statement(_ text: String) -> String? {
        guard let income = Decimal(string: text.filter { $0 != "," }), income.sign == .plus else {
            return nil
        }
        let formatter = NumberFormatter()
        formatter.numberStyle = .currency
        formatter.locale = Locale(identifier: "en_US")
        let share = NSDecimalNumber(decimal: due(income) / income).doubleValue
        return
            "\(formatter.string(from: due(income) as NSDecimalNumber)!) (\(String(format: "%.1f", share * 100))%)"
    }
}
