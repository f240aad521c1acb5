import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Entry: Codable, Hashable { let day: Int; let payee: String; let amount: Decimal }
struct Summary: Codable { let months: [String]; let recurring: [String]; let largest: Entry?; let balances: [Decimal] }

extension String {
    var normalizedPayee: String {
        folding(options: .diacriticInsensitive, locale: nil).uppercased().filter { $0.isLetter || $0 == " " }.split(separator: " ").prefix(2).joined(separator: " ")
    }
    var isValidAccount: Bool {
        let compact = filter { !$0.isWhitespace }
        guard compact.count > 4 else { return false }
        let digits = (compact.dropFirst(4) + compact.prefix(4)).compactMap { Int(String($0), radix: 36) }.flatMap { String($0) }
        return digits.reduce(0) { ($0 * 10 + $1.wholeNumberValue!) % 97 } == 1
    }
}

distributed actor Statements {
    var entries: [Entry] = []

    distributed func load(_ text: String) -> [Int] {
        var rejected: [Int] = []
        for (number, line) in zip(1..., text.split(separator: "\n")) {
            let cells = line.components(separatedBy: ";")
            if cells.count == 3, let day = Int(cells[0]), let amount = Decimal(string: cells[2].replacingOccurrences(of: ",", with: ".")) {
                entries.append(Entry(day: day, payee: cells[1].normalizedPayee, amount: amount))
            } else { rejected.append(number) }
        }
        return rejected
    }

    distributed func summary() -> Summary {
        let months = Dictionary(grouping: entries) { $0.day / 30 }.mapValues { $0.map(\.amount).reduce(0, +) }
        let recurring = Dictionary(grouping: entries, by: \.payee).filter { _, own in
            own.count > 1 && zip(own, own.dropFirst()).allSatisfy { (28...31).contains($1.day - $0.day) }
        }
        var running = Decimal.zero
        return Summary(
            months: months.keys.sorted().map { "\($0): \(months[$0]!)\(months[$0]!.isSignMinus ? "!" : "")" }, recurring: recurring.keys.sorted(),
            largest: entries.max { abs($0.amount) < abs($1.amount) }, balances: entries.map { running += $0.amount; return running })
    }

    distributed func check(_ accounts: [String]) -> [Bool] { accounts.map(\.isValidAccount) }
}
