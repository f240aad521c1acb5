import Distributed
import Foundation

struct Shift: Codable {
    let person: String
    let start: String
    let end: String
    var rate: Double
}

distributed actor Payroll {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var shifts: [Shift] = []

    private func minutes(_ clock: String) -> Int? {
        let parts = clock.components(separatedBy: ":").compactMap(Int.init)
        return parts.count == 2 && (0..<24).contains(parts[0]) && (0..<60).contains(parts[1])
            ? parts[0] * 60 + parts[1] : nil
    }

    private func length(_ shift: Shift) -> Int {
        (minutes(shift.end)! - minutes(shift.start)! + 1440) % 1440
    }

    distributed func record(_ more: [Shift]) -> Int {
        var all = more
        let firstBad = all.partition { minutes($0.start) == nil || minutes($0.end) == nil }
        shifts += all[..<firstBad]
        return all.count - firstBad
    }

    distributed func payslips() -> [String] {
        let currency = NumberFormatter()
        currency.numberStyle = .currency
        currency.locale = Locale(identifier: "en_US")
        return Dictionary(grouping: shifts, by: { $0.person }).sorted {
            $0.key.localizedCaseInsensitiveCompare($1.key) == .orderedAscending
        }.map { name, own in
            let (hours, rest) = own.map(length).reduce(0, +).quotientAndRemainder(dividingBy: 60)
            let pay = own.reduce(0.0) { $0 + Double(length($1)) / 60 * $1.rate }
            return
                "\(name): \(String(format: "%ldh%02ld", hours, rest)) \(currency.string(from: NSNumber(value: pay))!)"
        }
    }
}
