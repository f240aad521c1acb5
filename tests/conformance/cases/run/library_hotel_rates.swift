import Distributed
import Foundation

struct Stay: Codable {
    let guest: String
    let nights: Range<Date>
}

distributed actor Hotel {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var stays: [Stay] = []
    let calendar = Calendar.current
    let day: ISO8601DateFormatter = {
        let f = ISO8601DateFormatter()
        f.formatOptions = [.withFullDate, .withDashSeparatorInDate]
        return f
    }()

    distributed func book(_ guest: String, from: String, to: String) -> Int? {
        guard let start = day.date(from: from), let end = day.date(from: to), start < end else {
            return nil
        }
        guard !stays.contains(where: { $0.nights.overlaps(start..<end) }) else { return nil }
        stays.append(Stay(guest: guest, nights: start..<end))
        return stride(from: start, to: end, by: 86400).map { night in
            let base = (6...8).contains(calendar.component(.month, from: night)) ? 150 : 100
            return [6, 7].contains(calendar.component(.weekday, from: night)) ? base * 6 / 5 : base
        }.reduce(0, +)
    }

    distributed func gaps() -> [String] {
        let sorted = stays.map(\.nights).sorted { $0.lowerBound < $1.lowerBound }
        let pretty = DateFormatter()
        pretty.locale = Locale(identifier: "en_US")
        pretty.dateFormat = "EEEE, MMMM d"
        return zip(sorted, sorted.dropFirst()).filter { $0.upperBound < $1.lowerBound }.map {
            "\(pretty.string(from: $0.upperBound)) to \(day.string(from: $1.lowerBound))"
        }
    }

    distributed func all() -> [Stay] { stays }
}
