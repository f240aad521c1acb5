import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Report: Codable { var longest: ClosedRange<Int>?; var byWeekday: [Int: Int]; var rate: String; var next: Date? }

distributed actor Habits {
    let calendar: Calendar
    var days: [String: Set<Date>] = [:]

    init(hoursEast: Int, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(secondsFromGMT: hoursEast * 3600) ?? .gmt
        self.calendar = calendar
    }

    distributed func tick(_ habit: String, at stamps: [String]) -> [Bool] {
        let reader = ISO8601DateFormatter()
        return stamps.compactMap(reader.date(from:)).map { days[habit, default: []].insert(calendar.startOfDay(for: $0)).inserted }
    }

    distributed func report(_ habit: String) -> Report? {
        guard let dates = days[habit]?.sorted(), let first = dates.first, let last = dates.last else { return nil }
        let offsets = dates.compactMap { calendar.dateComponents([.day], from: first, to: $0).day }
        var streaks: [ClosedRange<Int>] = []
        for day in offsets {
            if let open = streaks.last, open.upperBound + 1 == day { streaks[streaks.count - 1] = open.lowerBound...day } else { streaks.append(day...day) }
        }
        let weekdays = dates.reduce(into: [:]) { $0[calendar.component(.weekday, from: $1), default: 0] += 1 }
        print(streaks, calendar.isDate(first, equalTo: last, toGranularity: .month), calendar.range(of: .day, in: .month, for: first)!, dates.filter(calendar.isDateInWeekend).count)
        return Report(
            longest: streaks.max { $0.count < $1.count }, byWeekday: weekdays,
            rate: String(format: "%5.1f%%", 100 * Double(dates.count) / Double(offsets.last! + 1)),
            next: calendar.date(byAdding: DateComponents(day: 1, hour: 8), to: last))
    }
}
