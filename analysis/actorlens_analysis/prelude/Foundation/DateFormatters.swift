// Dates as text, by an explicit pattern and with English names.

/// A run of one letter in a pattern, or else text that stands for itself.
struct _DateField {
    let letter: Character?
    var text: String

    static func fields(of pattern: String) -> [_DateField] {
        var fields: [_DateField] = []
        var isQuoted: Bool = false
        var previous: Character? = nil
        for character in pattern {
            let isField: Bool = !isQuoted && character.isASCII && character.isLetter
            if character == "'" { isQuoted.toggle() }
            if isField && character == previous {
                fields[fields.count - 1].text.append(character)
            } else if character != "'" || previous == "'" {
                fields.append(
                    _DateField(letter: isField ? character : nil, text: String(character)))
            }
            previous = character == "'" && previous == "'" ? nil : character
        }
        return fields
    }

    /// What the field's values are called, where it shows them as words.
    var names: [String]? {
        var list: String = "AM PM"
        if letter == "E" {
            list = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"
        } else if letter == "M" && text.count > 2 {
            list = "January February March April May June July August September October November"
            list += " December"
        } else if letter != "a" {
            return nil
        }
        if text.count > 4 { refuse() }
        return list.split(separator: " ").map { String(text.count == 4 ? $0 : $0.prefix(3)) }
    }

    func refuse() -> Never { _unsupported("the date pattern " + text.debugDescription) }

    func written(_ time: _CivilTime, milliseconds: Int, offset: Int) -> String {
        guard let letter else { return text }
        let number: Int
        switch letter {
        case "y": number = text.count == 2 ? time.year % 100 : time.year
        case "M": number = time.month
        case "d": number = time.day
        case "D": number = time.dayOfYear
        case "E": number = time.weekday
        case "a": number = time.hour / 12 + 1
        case "H": number = time.hour
        case "h": number = (time.hour + 11) % 12 + 1
        case "m": number = time.minute
        case "s": number = time.second
        case "S":
            let digits: String = _zeroPadded(milliseconds.description, 3) + _filler("0", text.count)
            return digits._part(0, text.count)
        default:
            guard isZone else { refuse() }
            if offset == 0 && (letter == "X" || text == "ZZZZZ") { return "Z" }
            let hasColon: Bool = text.count == 5 || (text.count == 3 && letter != "Z")
            return _offsetText(offset, separator: hasColon ? ":" : "")
        }
        return names?[number - 1] ?? _zeroPadded(number.description, text.count)
    }

    var isZone: Bool {
        letter == "Z" ? text.count != 4 : (letter == "X" || letter == "x") && text.count > 1
    }
}

func _formatDate(_ date: Date, pattern: String, zone: TimeZone) -> String {
    let total = Int((date.timeIntervalSince1970 * 1000 + 0.5).rounded(.down))
    let seconds: Int = _flooredQuotient(total, 1000)
    let time: _CivilTime = zone._civilTime(at: Date(timeIntervalSince1970: Double(seconds)))
    let offset: Int = zone._offset(at: seconds)
    return _DateField.fields(of: pattern).map {
        $0.written(time, milliseconds: total - seconds * 1000, offset: offset)
    }.joined()
}

/// Foundation forgives some text that departs from the pattern, in ways of its own. So only what
/// follows the pattern, and what plainly holds no date, get an answer.
struct _DateReader {
    var rest: Substring
    var time = _CivilTime()
    var fraction: Double = 0
    var offset: Int? = nil
    var isAfternoon: Bool = false

    init(_ text: String) {
        rest = Substring(text)
        time.year = 2000
    }

    mutating func take(_ text: String) -> Bool {
        guard rest.lowercased().hasPrefix(text.lowercased()) else { return false }
        rest = rest.dropFirst(text.count)
        return true
    }

    mutating func digits(atMost limit: Int) -> String {
        let found = String(rest.prefix(limit).prefix(while: { $0.isASCII && $0.isNumber }))
        rest = rest.dropFirst(found.count)
        return found
    }

    mutating func read(_ field: _DateField, limit: Int) -> Bool {
        guard let letter = field.letter else { return take(field.text) }
        if field.isZone { return readOffset() }
        var text = String()
        if field.names != nil {
            // A name is read in full or shortened, whichever the pattern asks for.
            let full: [String] = _DateField(letter: letter, text: "....").names!
            guard let found = full.firstIndex(where: { take($0) || take(String($0.prefix(3))) })
            else { return false }
            text = (found + 1).description
        } else {
            text = digits(atMost: limit)
        }
        guard let number = Int(text) else { return false }
        switch letter {
        case "y" where field.text != "yy": time.year = number
        case "M": time.month = number
        case "d": time.day = number
        case "H": time.hour = number
        case "h": time.hour = number == 12 ? 0 : number > 12 ? 99 : number
        case "m": time.minute = number
        case "s": time.second = number
        case "S": fraction = Double("0." + text.prefix(3))!
        case "a": isAfternoon = number == 2
        case "E": break
        default: field.refuse()
        }
        return true
    }

    mutating func readOffset() -> Bool {
        offset = 0
        if take("Z") { return true }
        let sign: Int = take("-") ? -1 : take("+") ? 1 : 0
        guard sign != 0, let hours = Int(digits(atMost: 2)) else { return false }
        _ = take(":")
        offset = sign * (hours * 3600 + (Int(digits(atMost: 2)) ?? 0) * 60)
        return true
    }

    mutating func date(pattern: String, zone: TimeZone, isISO: Bool) -> Date? {
        let fields: [_DateField] = _DateField.fields(of: pattern)
        let whole = String(rest)
        for (place, field) in fields.enumerated() {
            let touchesNext: Bool =
                place + 1 < fields.count && fields[place + 1].letter != nil
                && !fields[place + 1].isZone
            if read(field, limit: touchesNext ? field.text.count : 9) { continue }
            if isISO || !rest.contains(where: { $0.isNumber }) { return nil }
            refuse(whole)
        }
        if !rest.isEmpty {
            if isISO || rest.allSatisfy({ $0.isWhitespace }) { refuse(whole) }
            return nil
        }
        if isAfternoon && time.hour < 12 { time.hour += 12 }
        if time.hour == 24 { refuse(whole) }
        // The ISO 8601 reader carries a day that the month lacks into the next.
        guard 1...12 ~= time.month, 1...(isISO ? 31 : time.monthLength) ~= time.day,
            time.hour < 24, time.minute < 60, time.second < 60
        else { return nil }
        return (offset.map { TimeZone(_offset: $0) } ?? zone)._date(time) + fraction
    }

    func refuse(_ text: String) -> Never {
        _unsupported("reading " + text.debugDescription + ", which departs from the date pattern,")
    }
}

class DateFormatter: @unchecked Sendable {
    var dateFormat: String! = ""
    var timeZone: TimeZone! = TimeZone.current
    var locale: Locale! = Locale.current
    var calendar: Calendar! = Calendar.current

    init() {}

    var _pattern: String {
        locale._requireEnglish()
        return dateFormat
    }

    func string(from date: Date) -> String { _formatDate(date, pattern: _pattern, zone: timeZone) }

    func date(from string: String) -> Date? {
        var reader = _DateReader(string)
        return reader.date(pattern: _pattern, zone: timeZone, isISO: false)
    }
}

class ISO8601DateFormatter {
    struct Options: OptionSet, Sendable {
        typealias RawValue = UInt

        let rawValue: UInt

        init(rawValue: UInt) { self.rawValue = rawValue }

        static var withDashSeparatorInDate: Options { Options(rawValue: 256) }
        static var withColonSeparatorInTime: Options { Options(rawValue: 512) }
        static var withFullDate: Options { Options(rawValue: 275) }
        static var withFullTime: Options { Options(rawValue: 1632) }
        static var withInternetDateTime: Options { Options(rawValue: 1907) }
        static var withFractionalSeconds: Options { Options(rawValue: 2048) }
    }

    var formatOptions: Options = .withInternetDateTime
    var timeZone: TimeZone! = TimeZone.gmt

    init() {}

    var _pattern: String {
        switch formatOptions.rawValue {
        case 275: return "yyyy-MM-dd"
        case 1907: return "yyyy-MM-dd'T'HH:mm:ssXXXXX"
        case 3955: return "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX"
        default: _unsupported("this set of ISO 8601 options")
        }
    }

    func string(from date: Date) -> String { _formatDate(date, pattern: _pattern, zone: timeZone) }

    func date(from string: String) -> Date? {
        var reader = _DateReader(string)
        return reader.date(pattern: _pattern, zone: timeZone, isISO: true)
    }
}
