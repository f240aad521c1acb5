// A point in time, as seconds since the start of 2001 in UTC.

typealias TimeInterval = Double

struct Date: Hashable, Strideable, Codable, CustomStringConvertible, Sendable {
    typealias Stride = Double

    var _time: Double

    init(timeIntervalSinceReferenceDate seconds: TimeInterval) { _time = seconds }
    init(timeIntervalSince1970 seconds: TimeInterval) { _time = seconds - 978_307_200 }
    init(timeIntervalSinceNow seconds: TimeInterval) { _time = Date()._time + seconds }
    init(timeInterval seconds: TimeInterval, since date: Date) { _time = date._time + seconds }
    init() { self.init(timeIntervalSince1970: _secondsSince1970()) }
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
        guard self >= Date.distantPast && self <= Date.distantFuture else {
            _unsupported("the description of a date beyond the distant past or future")
        }
        return _CivilTime(seconds: Int(timeIntervalSince1970)).text(separator: " ") + " +0000"
    }

    var _wholeSeconds: Int { Int(timeIntervalSince1970.rounded(.down)) }

    func compare(_ other: Date) -> ComparisonResult { ComparisonResult(_comparing: self, other) }

    func ISO8601Format() -> String {
        TimeZone.gmt._civilTime(at: self).text(separator: "T") + "Z"
    }
}

extension Date: _SpecialInJSON {
    static func _read(at place: _CodingPlace) throws -> Any {
        let time: Double = try place.strategies?.readDate?(place) ?? Double(_at: place)
        return Date(timeIntervalSinceReferenceDate: time)
    }

    func _write(at place: _CodingPlace) throws {
        if let write = place.strategies?.writeDate { return try write(_time, place) }
        try _time._write(at: place)
    }
}

struct DateInterval: Hashable, Comparable, Codable, CustomStringConvertible, Sendable {
    enum _Key: String, CodingKey {
        case start
        case duration
    }

    var start: Date
    var duration: TimeInterval

    init(start: Date, duration: TimeInterval) {
        if duration < 0 { _trap("a date interval cannot end before it starts") }
        self.start = start
        self.duration = duration
    }

    init(start: Date, end: Date) { self.init(start: start, duration: end.timeIntervalSince(start)) }

    var end: Date {
        get { start + duration }
        set { self = DateInterval(start: start, end: newValue) }
    }

    var description: String { "\(start) to \(end)" }

    func contains(_ date: Date) -> Bool { start <= date && date <= end }
    func intersects(_ other: DateInterval) -> Bool { start <= other.end && other.start <= end }

    func intersection(with other: DateInterval) -> DateInterval? {
        guard intersects(other) else { return nil }
        return DateInterval(start: max(start, other.start), end: min(end, other.end))
    }

    static func < (lhs: DateInterval, rhs: DateInterval) -> Bool {
        lhs.start == rhs.start ? lhs.duration < rhs.duration : lhs.start < rhs.start
    }

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: _Key.self)
        self.init(start: try container._decode(.start), duration: try container._decode(.duration))
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: _Key.self)
        try container.encode(start, forKey: .start)
        try container.encode(duration, forKey: .duration)
    }
}

extension ComparisonResult {
    init<T: Comparable>(_comparing a: T, _ b: T) {
        self = a < b ? .orderedAscending : b < a ? .orderedDescending : .orderedSame
    }
}

extension Date: CustomReflectable {
    var customMirror: Mirror {
        Mirror(self, children: ["timeIntervalSinceReferenceDate": _time], displayStyle: .struct)
    }
}

extension DateInterval: CustomReflectable {
    var customMirror: Mirror {
        Mirror(
            self, children: ["start": start, "end": end, "duration": duration],
            displayStyle: .struct)
    }
}
