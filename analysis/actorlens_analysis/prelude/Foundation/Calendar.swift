// The Gregorian calendar, and ISO 8601's, which differs only in its weeks.

struct _CalendarSettings: Hashable {
    let identifier: Calendar.Identifier
    var timeZone: TimeZone
    /// Nil where the locale decides.
    var firstWeekday: Int?
    var minimumDays: Int
    var locale: Locale? = nil
}

struct Calendar: _DeclaredValue {
    enum Identifier: Hashable, Codable, Sendable {
        case gregorian, buddhist, chinese, coptic, ethiopicAmeteMihret, ethiopicAmeteAlem, hebrew
        case iso8601, indian, islamic, islamicCivil, japanese, persian, republicOfChina
        case islamicTabular, islamicUmmAlQura

        init(from decoder: any Decoder) throws
        func encode(to encoder: any Encoder) throws
    }

    enum MatchingPolicy: Hashable, Codable, Sendable {
        case nextTime, nextTimePreservingSmallerComponents
        case previousTimePreservingSmallerComponents, strict

        init(from decoder: any Decoder) throws
        func encode(to encoder: any Encoder) throws
    }

    enum Component: Hashable, Sendable {
        case era, year, month, day, hour, minute, second, weekday, weekdayOrdinal, quarter
        case weekOfMonth, weekOfYear, yearForWeekOfYear, nanosecond, calendar, timeZone
        case isLeapMonth, dayOfYear
    }

    /// An array of one, which fits Foundation's layout and is copied on write.
    var _settings: [_CalendarSettings]

    init(identifier: Identifier) {
        let isISO: Bool = identifier == .iso8601
        guard isISO || identifier == .gregorian else { _unsupported("a calendar of this kind") }
        _settings = [
            _CalendarSettings(
                identifier: identifier, timeZone: TimeZone.current, firstWeekday: isISO ? 2 : nil,
                minimumDays: isISO ? 4 : 1)
        ]
    }

    static var current: Calendar {
        var calendar = Calendar(identifier: .gregorian)
        calendar.locale = Locale.current
        return calendar
    }

    var identifier: Identifier { _settings[0].identifier }

    var timeZone: TimeZone {
        get { _settings[0].timeZone }
        set { _settings[0].timeZone = newValue }
    }

    var locale: Locale? {
        get { _settings[0].locale }
        set {
            newValue?._requireEnglish()
            _settings[0].locale = newValue
        }
    }

    var firstWeekday: Int {
        get { _settings[0].firstWeekday ?? (locale == Locale.current ? 2 : 1) }
        set { _settings[0].firstWeekday = newValue }
    }

    var minimumDaysInFirstWeek: Int {
        get { _settings[0].minimumDays }
        set { _settings[0].minimumDays = newValue }
    }

    var monthSymbols: [String] { _names("MMMM") }
    var shortMonthSymbols: [String] { _names("MMM") }
    var weekdaySymbols: [String] { _names("EEEE") }
    var shortWeekdaySymbols: [String] { _names("EEE") }

    func _names(_ pattern: String) -> [String] {
        guard let locale else { _unsupported("the names in a calendar that has no locale") }
        locale._requireEnglish()
        return _DateField(letter: pattern.first, text: pattern).names!
    }

    func hash(into hasher: inout Hasher) { _settings.hash(into: &hasher) }
    static func == (lhs: Calendar, rhs: Calendar) -> Bool { lhs._settings == rhs._settings }

    func _refuse(_ component: Component) -> Never {
        _unsupported("this calculation with the calendar's '\(component)'")
    }

    func _daysIntoWeek(_ time: _CivilTime) -> Int { (time.weekday - firstWeekday + 7) % 7 }

    /// A day of the same week that lies in the year to which the week belongs.
    func _decidingDay(_ time: _CivilTime) -> _CivilTime {
        let day: Int = time.days - _daysIntoWeek(time) + 7 - minimumDaysInFirstWeek
        return _CivilTime(seconds: day * 86400)
    }

    func component(_ component: Component, from date: Date) -> Int {
        let time: _CivilTime = timeZone._civilTime(at: date)
        switch component {
        case .era: return 1
        case .year: return time.year
        case .month: return time.month
        case .day: return time.day
        case .hour: return time.hour
        case .minute: return time.minute
        case .second: return time.second
        case .nanosecond: return Int((date._time - date._time.rounded(.down)) * 1e9)
        case .weekday: return time.weekday
        case .weekdayOrdinal: return (time.day + 6) / 7
        case .dayOfYear: return time.dayOfYear
        case .quarter: return (time.month + 2) / 3
        case .weekOfYear: return (_decidingDay(time).dayOfYear + 6) / 7
        case .yearForWeekOfYear: return _decidingDay(time).year
        default: _refuse(component)
        }
    }

    func dateComponents(_ components: Set<Component>, from date: Date) -> DateComponents {
        var parts = DateComponents()
        for each in components { parts.setValue(component(each, from: date), for: each) }
        return parts
    }

    func date(from parts: DateComponents) -> Date? {
        var time = _CivilTime()
        (time.year, time.month, time.day) = (parts.year ?? 1, parts.month ?? 1, parts.day ?? 1)
        var understood: [Component] = [.year, .month, .day, .hour, .minute, .second, .nanosecond]
        if let week = parts.weekOfYear, let year = parts.yearForWeekOfYear, parts.day == nil {
            understood += [.weekOfYear, .yearForWeekOfYear, .weekday]
            (time.year, time.month, time.day) = (year, 1, minimumDaysInFirstWeek)
            let days: Int = ((parts.weekday ?? firstWeekday) - firstWeekday + 7) % 7
            time.day += (week - 1) * 7 + days - _daysIntoWeek(time)
        }
        // A day of the month overrules the ways to name a day by its week.
        for each in parts._parts[0].values.keys where !understood.contains(each) {
            if parts.day == nil || each == .era { _refuse(each) }
        }
        (time.hour, time.minute) = (parts.hour ?? 0, parts.minute ?? 0)
        time.second = parts.second ?? 0
        return (parts.timeZone ?? timeZone)._date(time) + Double(parts.nanosecond ?? 0) / 1e9
    }

    /// Months and days keep the time on the clock, and a day that the month lacks becomes its last.
    func _adding(_ value: Int, _ unit: Component, to date: Date) -> Date {
        if value == 0 { return date }
        var time: _CivilTime = timeZone._civilTime(at: date)
        switch unit {
        case .hour: return date + Double(value * 3600)
        case .minute: return date + Double(value * 60)
        case .second: return date + Double(value)
        case .nanosecond: return date + Double(value) / 1e9
        case .day, .weekday, .dayOfYear: time.day += value
        case .weekOfYear, .weekOfMonth, .weekdayOrdinal: time.day += value * 7
        case .year, .month:
            time.month += unit == .year ? value * 12 : value
            time.day = min(time.day, time.monthLength)
        default: _refuse(unit)
        }
        return timeZone._date(time) + (date._time - date._time.rounded(.down))
    }

    /// The units from the largest, each with a bound on its length in seconds.
    static var _units: [(Component, Double)] {
        [
            (.era, 1e12), (.year, 32e6), (.yearForWeekOfYear, 33e6), (.quarter, 8e6),
            (.month, 27e5), (.weekOfYear, 61e4), (.weekOfMonth, 61e4), (.day, 9e4),
            (.dayOfYear, 9e4), (.weekday, 9e4), (.weekdayOrdinal, 61e4), (.hour, 3600),
            (.minute, 60), (.second, 1), (.nanosecond, 1e-9),
        ]
    }

    func date(byAdding component: Component, value: Int, to date: Date) -> Date? {
        _adding(value, component, to: date)
    }

    func date(byAdding parts: DateComponents, to date: Date) -> Date? {
        Calendar._units.reduce(date) { _adding(parts.value(for: $1.0) ?? 0, $1.0, to: $0) }
    }

    func dateComponents(_ components: Set<Component>, from start: Date, to end: Date)
        -> DateComponents
    {
        var parts = DateComponents()
        var reached: Date = start
        let step: Int = end < start ? -1 : 1
        for (unit, longest) in Calendar._units where components.contains(unit) {
            var count = Int(end.timeIntervalSince(reached) / longest)
            while unit != .nanosecond,
                end.timeIntervalSince(_adding(count + step, unit, to: reached)) * Double(step) >= 0
            {
                count += step
            }
            parts.setValue(count, for: unit)
            reached = _adding(count, unit, to: reached)
        }
        return parts
    }

    func dateInterval(of component: Component, for date: Date) -> DateInterval? {
        var time: _CivilTime = timeZone._civilTime(at: date)
        let isWeek: Bool = component == .weekOfYear || component == .weekOfMonth
        let units: [Component] = [.second, .minute, .hour, .day, .month, .year]
        guard let rank = units.firstIndex(of: isWeek ? .day : component) else { _refuse(component) }
        if isWeek { time.day -= _daysIntoWeek(time) }
        let passed: Int = [0, time.second, time.minute * 60 + time.second][min(rank, 2)]
        var start = Date(timeIntervalSince1970: Double(date._wholeSeconds - passed))
        if rank > 2 {
            (time.hour, time.minute, time.second) = (0, 0, 0)
            if rank > 3 { time.day = 1 }
            if rank > 4 { time.month = 1 }
            start = timeZone._date(time)
        }
        return DateInterval(start: start, end: _adding(1, component, to: start))
    }

    func startOfDay(for date: Date) -> Date { dateInterval(of: .day, for: date)!.start }

    func date(bySettingHour hour: Int, minute: Int, second: Int, of date: Date) -> Date? {
        guard 0..<24 ~= hour && 0..<60 ~= minute && 0..<60 ~= second else { return nil }
        var time: _CivilTime = timeZone._civilTime(at: date)
        (time.hour, time.minute, time.second) = (hour, minute, second)
        let result: Date = timeZone._date(time)
        guard timeZone._civilTime(at: result).seconds == time.seconds else {
            _unsupported("setting a time that the clock skips")
        }
        return result
    }

    func nextDate(
        after date: Date, matching components: DateComponents, matchingPolicy: MatchingPolicy
    )
        -> Date?
    {
        let units: [Component] = [.second, .minute, .hour, .weekday, .day, .month]
        let wanted: [Component: Int] = components._parts[0].values
        for unit in wanted.keys where !units.contains(unit) { _refuse(unit) }
        guard let finest = units.firstIndex(where: { wanted[$0] != nil }) else { return nil }
        // Only a day that the month always has means the same under each policy.
        var shortest = _CivilTime()
        shortest.month = wanted[.month] ?? 2
        guard wanted[.day] ?? 1 <= shortest.monthLength else { _refuse(.day) }
        var found: Date = dateInterval(of: finest == 3 ? .day : units[finest], for: date)!.end
        while let unit = units.last(where: {
            wanted[$0] != nil && wanted[$0] != component($0, from: found)
        }) {
            found = dateInterval(of: unit == .weekday ? .day : unit, for: found)!.end
            if found.timeIntervalSince(date) > 1e9 { return nil }
        }
        return found
    }

    func range(of smaller: Component, in larger: Component, for date: Date) -> Range<Int>? {
        if smaller == .month && larger == .year { return 1..<13 }
        guard smaller == .day && (larger == .month || larger == .year) else { _refuse(smaller) }
        let span: TimeInterval = dateInterval(of: larger, for: date)!.duration
        return 1..<Int((span / 86400).rounded()) + 1
    }

    func compare(_ a: Date, to b: Date, toGranularity component: Component) -> ComparisonResult {
        dateInterval(of: component, for: a)!.start.compare(
            dateInterval(of: component, for: b)!.start)
    }

    func isDate(_ a: Date, equalTo b: Date, toGranularity component: Component) -> Bool {
        compare(a, to: b, toGranularity: component) == .orderedSame
    }

    func isDate(_ a: Date, inSameDayAs b: Date) -> Bool { startOfDay(for: a) == startOfDay(for: b) }
    func isDateInToday(_ date: Date) -> Bool { isDate(date, inSameDayAs: Date()) }
    func isDateInWeekend(_ date: Date) -> Bool { component(.weekday, from: date) % 6 == 1 }
}
