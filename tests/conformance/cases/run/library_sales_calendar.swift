import Distributed
import Foundation

struct Order: Codable {
    let placed: Date
    let total: Int
}

distributed actor Analytics {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var orders: [Order] = []
    var calendar = Calendar(identifier: .iso8601)

    distributed func load(_ json: String, zone: String) throws -> Int {
        let formatter = DateFormatter()
        formatter.dateFormat = "dd/MM/yyyy HH:mm"
        formatter.timeZone = TimeZone(identifier: zone)
        calendar.timeZone = formatter.timeZone
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .formatted(formatter)
        orders = try decoder.decode([Order].self, from: Data(json.utf8)).sorted {
            $0.placed < $1.placed
        }
        return orders.count
    }

    distributed func weekly() -> [String: Int] {
        orders.reduce(into: [:]) { totals, order in
            let parts = calendar.dateComponents(
                [.yearForWeekOfYear, .weekOfYear], from: order.placed)
            totals["\(parts.yearForWeekOfYear!)-W\(parts.weekOfYear!)", default: 0] += order.total
        }
    }

    distributed func longestStreak() -> Int {
        let days = Set(orders.map { calendar.startOfDay(for: $0.placed) })
        return days.map { day in
            Array(
                sequence(first: day) { self.calendar.date(byAdding: .day, value: 1, to: $0) }
                    .prefix(while: days.contains)
            ).count
        }.max() ?? 0
    }

    distributed func monthGrid() -> [String] {
        guard let month = calendar.dateInterval(of: .month, for: orders[0].placed),
            let days = calendar.range(of: .day, in: .month, for: month.start)
        else { return [] }
        let blanks =
            (calendar.component(.weekday, from: month.start) - calendar.firstWeekday + 7) % 7
        let cells = Array(repeating: "  ", count: blanks) + days.map { String(format: "%2d", $0) }
        return stride(from: 0, to: cells.count, by: 7).map {
            cells[$0...].prefix(7).joined(separator: " ")
        }
    }
}
