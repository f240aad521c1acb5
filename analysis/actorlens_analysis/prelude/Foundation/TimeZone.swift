// Time zones, and the Gregorian date and time that a clock shows in one.

func _flooredQuotient(_ a: Int, _ b: Int) -> Int { (a < 0 ? a - b + 1 : a) / b }

struct _CivilTime {
    var year: Int = 1970
    var month: Int = 1
    var day: Int = 1
    var hour: Int = 0
    var minute: Int = 0
    var second: Int = 0

    init() {}

    /// From seconds since 1970 on the same clock.
    init(seconds: Int) {
        let target: Int = _flooredQuotient(seconds, 86400)
        let rest: Int = seconds - target * 86400
        year = 1971 + _flooredQuotient(target * 400, 146_097)
        while days > target { year -= 1 }
        while target - days >= monthLength { month += 1 }
        day += target - days
        (hour, minute, second) = (rest / 3600, rest / 60 % 60, rest % 60)
    }

    /// Since 1970. A part beyond its range carries over. Years are counted from March, which puts
    /// the leap day last.
    var days: Int {
        let months: Int = year * 12 + month - 3
        let years: Int = _flooredQuotient(months, 12)
        let leaps: Int =
            _flooredQuotient(years, 4) - _flooredQuotient(years, 100) + _flooredQuotient(years, 400)
        return years * 365 + leaps + ((months - years * 12) * 153 + 2) / 5 + day - 719_469
    }

    var seconds: Int { days * 86400 + hour * 3600 + minute * 60 + second }
    /// From 1, for Sunday.
    var weekday: Int { (days % 7 + 11) % 7 + 1 }

    var monthLength: Int {
        var following: _CivilTime = self
        following.month += 1
        return following.days - days
    }

    var dayOfYear: Int {
        var first = _CivilTime()
        first.year = year
        return days - first.days + 1
    }

    func text(separator: String) -> String {
        let parts: [String] = [month, day, hour, minute, second].map {
            _zeroPadded($0.description, 2)
        }
        let date: String = "\(_zeroPadded(year.description, 4))-\(parts[0])-\(parts[1])"
        return "\(date)\(separator)\(parts[2]):\(parts[3]):\(parts[4])"
    }
}

/// Such as `+0130`.
func _offsetText(_ seconds: Int, separator: String) -> String {
    let hours: String = _zeroPadded((abs(seconds) / 3600).description, 2)
    let minutes: String = _zeroPadded((abs(seconds) / 60 % 60).description, 2)
    return (seconds < 0 ? "-" : "+") + hours + separator + minutes
}

final class _Zone {
    let name: String
    /// Nil where it changes over time, and the host knows it by the name.
    let offset: Int?

    init(name: String, offset: Int?) {
        self.name = name
        self.offset = offset
    }
}

func _zoneOffset(_ name: String, at seconds: Int) -> Int? {
    Int(exactly: _Host.zoneOffset(name._storage.bytes, name._length, seconds))
}

struct TimeZone: _DeclaredValue {
    let _zone: _Zone

    init(_offset seconds: Int) {
        let name: String = seconds == 0 ? "GMT" : "GMT" + _offsetText(seconds, separator: "")
        _zone = _Zone(name: name, offset: seconds)
    }

    init?(secondsFromGMT seconds: Int) {
        guard abs(seconds) <= 18 * 3600 else { return nil }
        self.init(_offset: seconds)
    }

    init?(identifier: String) {
        if identifier == "UTC" || identifier == "GMT" {
            _zone = _Zone(name: "GMT", offset: 0)
        } else if _zoneOffset(identifier, at: 0) != nil {
            _zone = _Zone(name: identifier, offset: nil)
        } else if identifier.contains("/") && _zoneOffset("Etc/UTC", at: 0) != nil {
            return nil
        } else {
            _unsupported("the time zone " + identifier.debugDescription)
        }
    }

    init?(abbreviation: String) {
        guard abbreviation == "UTC" || abbreviation == "GMT" else {
            _unsupported("the time zone " + abbreviation.debugDescription)
        }
        self.init(_offset: 0)
    }

    static var gmt: TimeZone { TimeZone(_offset: 0) }
    static var current: TimeZone { gmt }

    var identifier: String { _zone.name }

    func secondsFromGMT(for date: Date = Date()) -> Int { _offset(at: date._wholeSeconds) }
    func hash(into hasher: inout Hasher) { identifier.hash(into: &hasher) }
    static func == (lhs: TimeZone, rhs: TimeZone) -> Bool { lhs.identifier == rhs.identifier }

    func _offset(at seconds: Int) -> Int {
        guard let offset = _zone.offset ?? _zoneOffset(_zone.name, at: seconds) else {
            _unsupported("a time zone at so distant a date")
        }
        return offset
    }

    /// Before then Foundation's calendar is the Julian one.
    func _checkGregorian(_ seconds: Int) {
        if seconds < -12_212_553_600 { _unsupported("a calendar date before 1583") }
    }

    func _civilTime(at date: Date) -> _CivilTime {
        _checkGregorian(date._wholeSeconds)
        return _CivilTime(seconds: date._wholeSeconds + secondsFromGMT(for: date))
    }

    /// A time that is repeated or skipped is read by the offset before the change.
    func _date(_ time: _CivilTime) -> Date {
        let local: Int = time.seconds
        _checkGregorian(local)
        let before: Int = _offset(at: local - 86400)
        let after: Int = _offset(at: local + 86400)
        let isAfter: Bool =
            _offset(at: local - before) != before && _offset(at: local - after) == after
        return Date(timeIntervalSince1970: Double(local - (isAfter ? after : before)))
    }
}

/// Only its name runs. What depends on a locale asks that it be English.
struct Locale: _DeclaredValue {
    let _identifier: [String]

    init(identifier: String) { _identifier = [identifier] }

    static var current: Locale { Locale(identifier: "en_001") }

    var identifier: String { _identifier[0] }

    func hash(into hasher: inout Hasher) { identifier.hash(into: &hasher) }
    static func == (lhs: Locale, rhs: Locale) -> Bool { lhs.identifier == rhs.identifier }

    func _requireEnglish() {
        if !["en_US_POSIX", "en_US", "en", "en_001"].contains(identifier) {
            _unsupported("the locale " + identifier.debugDescription)
        }
    }
}
