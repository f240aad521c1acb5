import Distributed
import Foundation

struct Booking: Codable, Identifiable, Hashable {
    let id: Int
    let room: String
    let start: Date
    let minutes: Int
    var interval: DateInterval { DateInterval(start: start, duration: TimeInterval(minutes * 60)) }
}

enum BookingError: LocalizedError {
    case badDate(String), clash(with: Int)
    var errorDescription: String? {
        switch self {
        case .badDate(let text): "Cannot read \(text)"
        case .clash(let id): "Clashes with #\(id)"
        }
    }
}

distributed actor Rooms {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private var bookings: [Booking] = []
    private let formatter: DateFormatter = {
        let formatter = DateFormatter()
        formatter.dateFormat = "yyyy-MM-dd HH:mm"
        formatter.timeZone = TimeZone(identifier: "UTC")
        formatter.locale = Locale(identifier: "en_US_POSIX")
        return formatter
    }()

    private func make(_ room: String, _ text: String, _ minutes: Int) throws -> Booking {
        guard let start = formatter.date(from: text) else { throw BookingError.badDate(text) }
        let booking = Booking(
            id: (bookings.last?.id ?? 0) + 1, room: room, start: start, minutes: minutes)
        if let other = bookings.first(where: {
            $0.room == room && ($0.interval.intersection(with: booking.interval)?.duration ?? 0) > 0
        }) {
            throw BookingError.clash(with: other.id)
        }
        return booking
    }

    distributed func book(room: String, at text: String, minutes: Int) -> String {
        do {
            bookings.append(try make(room, text, minutes))
            return "until \(formatter.string(from: bookings.last!.interval.end))"
        } catch { return error.localizedDescription }
    }

    distributed func perWeekday() -> [String: Int] {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(secondsFromGMT: 0)!
        let names = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
        return bookings.reduce(into: [:]) {
            $0[names[calendar.component(.weekday, from: $1.start) - 1], default: 0] += $1.minutes
        }
    }
}
