// A point in time, as seconds since the start of 2001 in UTC.

typealias TimeInterval = Double

struct Date: Hashable, Strideable, Codable, CustomStringConvertible, Sendable {
    typealias Stride = Double

    var _time: Double

    init(timeIntervalSinceReferenceDate seconds: TimeInterval) { _time = seconds }
    init(timeIntervalSince1970 seconds: TimeInterval) { _time = seconds - 978_307_200 }
    init(timeIntervalSinceNow seconds: TimeInterval) { _time = Date()._time + seconds }
    init(timeInterval seconds: TimeInterval, since date: Date) { _time = date._time + seconds }
    init() { self.init(timeIntervalSince1970: _Host.currentTime()) }
    init(from decoder: any Decoder) throws { _time = try Double(from: decoder) }

    static var now: Date { Date() }
    static var distantPast: Date { Date(timeIntervalSinceReferenceDate: -63_114_076_800) }
    static var distantFuture: Date { Date(timeIntervalSinceReferenceDate: 63_113_904_000) }

    var timeIntervalSinceReferenceDate: TimeInterval { _time }
    var timeIntervalSince1970: TimeInterval { _time + 978_307_200 }
    var timeIntervalSinceNow: TimeInterval { _time - Date()._time }

    func timeIntervalSince(_ date: Date) -> TimeInterval { _time - date._time }
    func distance(to other: Date) -> TimeInterval { other._time - _time }
    func advanced(by n: TimeInterval) -> Date { addingTimeInterval(n) }
    func addingTimeInterval(_ seconds: TimeInterval) -> Date {
        Date(timeInterval: seconds, since: self)
    }
    mutating func addTimeInterval(_ seconds: TimeInterval) { _time += seconds }

    func encode(to encoder: any Encoder) throws { try _time.encode(to: encoder) }
    func hash(into hasher: inout Hasher) { _time.hash(into: &hasher) }

    static func == (lhs: Date, rhs: Date) -> Bool { lhs._time == rhs._time }
    static func < (lhs: Date, rhs: Date) -> Bool { lhs._time < rhs._time }
    static func + (lhs: Date, rhs: TimeInterval) -> Date { lhs.addingTimeInterval(rhs) }
    static func - (lhs: Date, rhs: TimeInterval) -> Date { lhs.addingTimeInterval(-rhs) }
    static func += (lhs: inout Date, rhs: TimeInterval) { lhs._time += rhs }
    static func -= (lhs: inout Date, rhs: TimeInterval) { lhs._time -= rhs }

    var description: String {
        guard timeIntervalSince1970 >= 0 && self <= Date.distantFuture else {
            _unsupported("the description of a date before 1970 or after 4001")
        }
        let seconds = Int(timeIntervalSince1970)
        var day: Int = seconds / 86400
        var year: Int = 1970
        var month: Int = 1
        while day >= Date._length(of: month, in: year) {
            day -= Date._length(of: month, in: year)
            year += month / 12
            month = month % 12 + 1
        }
        let clock: [Int] = [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60]
        let time: String = clock.map { Date._twoDigits($0) }.joined(separator: ":")
        return "\(year)-\(Date._twoDigits(month))-\(Date._twoDigits(day + 1)) \(time) +0000"
    }

    static func _twoDigits(_ number: Int) -> String {
        (number < 10 ? "0" : "") + number.description
    }

    static func _length(of month: Int, in year: Int) -> Int {
        if month != 2 { return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31 }
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    }
}
