import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Sample: Codable { let at: Date; let meter: UInt32 }
struct Tariff: Codable { let name: String; let hours: Set<Int>; let centsPerUnit: Float }
struct Bill: Codable { var lines: [String: Float] = [:]; var peak: DateInterval?; var standing = 0; var total = "" }

distributed actor Utility {
    var samples: [Sample] = []
    let calendar: Calendar = { var calendar = Calendar(identifier: .iso8601); calendar.timeZone = .gmt; return calendar }()

    distributed func read(_ new: [Sample]) -> Bool {
        samples = (samples + new).sorted { $0.at < $1.at }
        return zip(samples, samples.dropFirst()).contains { $0.meter > $1.meter }
    }

    distributed func bill(_ tariffs: [Tariff]) -> Bill? {
        guard let first = samples.first, let last = samples.last, let fallback = tariffs.last else { return nil }
        let spans = zip(samples, samples.dropFirst()).map { (time: DateInterval(start: $0.at, end: $1.at), units: $1.meter &- $0.meter) }
        var bill = Bill()
        for span in spans {
            let hour = calendar.component(.hour, from: span.time.start)
            let tariff = tariffs.first { $0.hours.contains(hour) } ?? fallback
            bill.lines[tariff.name, default: 0] += Float(span.units) * tariff.centsPerUnit
        }
        bill.peak = spans.max { Double($0.units) / $0.time.duration < Double($1.units) / $1.time.duration }?.time
        bill.standing = 25 * ((calendar.dateComponents([.day], from: first.at, to: last.at).day ?? 0) + 1)
        let formatter = NumberFormatter()
        formatter.locale = Locale(identifier: "en_US")
        formatter.numberStyle = .currency
        let cents = Double(bill.lines.values.sorted().reduce(0, +)) + Double(bill.standing)
        bill.total = formatter.string(from: NSNumber(value: cents / 100)) ?? ""
        print(calendar.dateComponents([.weekOfYear, .weekday], from: last.at).weekOfYear!)
        return bill
    }
}
