import Distributed
import Foundation

enum Plan: String, Codable {
    case weekly, monthly, yearly
    var step: DateComponents {
        switch self {
        case .weekly: return DateComponents(day: 7)
        case .monthly: return DateComponents(month: 1)
        case .yearly: return DateComponents(year: 1)
        }
    }
}

struct Subscriber: Codable {
    var fullName: String
    var plan: Plan
    var startedAt: Date
    var trialDays: Int?
}

distributed actor Renewals {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var subscribers: [Subscriber] = []
    let calendar: Calendar = {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(identifier: "Europe/Berlin") ?? .gmt
        return calendar
    }()

    distributed func load(_ json: String) throws -> [String] {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        decoder.dateDecodingStrategy = .iso8601
        do {
            subscribers = try decoder.decode([Subscriber].self, from: json.data(using: .utf8)!)
        } catch DecodingError.keyNotFound(let key, let context) {
            return [
                "missing \(key.stringValue) at \(context.codingPath.map { $0.intValue.map(String.init) ?? $0.stringValue })"
            ]
        }
        return subscribers.map(\.fullName)
    }

    distributed func upcoming(_ count: Int) -> [String: [String]] {
        var result: [String: [String]] = [:]
        for subscriber in subscribers {
            var date = calendar.date(
                byAdding: .day, value: subscriber.trialDays ?? 0, to: subscriber.startedAt)!
            for _ in 1...count {
                date = calendar.date(byAdding: subscriber.plan.step, to: date)!
                while calendar.isDateInWeekend(date) { date.addTimeInterval(24 * 60 * 60) }
                let parts = calendar.dateComponents([.year, .month, .day], from: date)
                result[subscriber.fullName, default: []].append(
                    String(format: "%04d-%02d-%02d", parts.year!, parts.month!, parts.day!))
            }
        }
        return result
    }

    distributed func tenure(on date: Date) -> [Int] {
        subscribers.compactMap {
            calendar.dateComponents([.month], from: $0.startedAt, to: date).month
        }
    }
}
