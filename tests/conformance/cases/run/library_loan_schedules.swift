import Distributed
import Foundation

struct Instalment: Codable {
    let month: Int
    let interest: Decimal
    let balance: Decimal
}

func cents(_ value: Decimal) -> Decimal {
    var input = value, output = Decimal.zero
    NSDecimalRound(&output, &input, 2, .plain)
    return output
}

distributed actor Loans {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func schedule(principal: Decimal, annualPercent: Decimal, months: Int)
        -> [Instalment]
    {
        let rate = annualPercent / 1200
        let growth = pow(1 + rate, months)
        let payment = cents(principal * rate * growth / (growth - 1))
        print("payment", payment.formatted(.currency(code: "EUR")))
        var balance = principal
        return (1...months).map { month in
            let interest = cents(balance * rate)
            balance = max(0, balance + interest - payment)
            return Instalment(month: month, interest: interest, balance: balance)
        }
    }

    distributed func internalRate(_ flows: [Double]) -> String {
        func worth(_ rate: Double) -> Double {
            flows.enumerated().map { $1 / pow(1 + rate, Double($0)) }.reduce(0, +)
        }
        var bounds = 0.0...1.0
        while bounds.upperBound - bounds.lowerBound > 1e-9 {
            let middle = (bounds.lowerBound + bounds.upperBound) / 2
            bounds = worth(middle) > 0 ? middle...bounds.upperBound : bounds.lowerBound...middle
        }
        return String(format: "%.3f%%", bounds.lowerBound * 100)
    }
}
