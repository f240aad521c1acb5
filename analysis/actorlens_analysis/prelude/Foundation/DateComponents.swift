// The parts of a date, or of a span of time.

struct _DateParts: Hashable {
    var calendar: Calendar? = nil
    var timeZone: TimeZone? = nil
    var values: [Calendar.Component: Int] = [:]
}

struct DateComponents: _DeclaredValue {
    /// An array of one, which fits Foundation's layout and is copied on write.
    var _parts: [_DateParts]

    init(
        calendar: Calendar? = nil, timeZone: TimeZone? = nil,
        era: Int? = nil, year: Int? = nil, month: Int? = nil,
        day: Int? = nil, hour: Int? = nil, minute: Int? = nil,
        second: Int? = nil, nanosecond: Int? = nil, weekday: Int? = nil,
        weekdayOrdinal: Int? = nil, quarter: Int? = nil, weekOfMonth: Int? = nil,
        weekOfYear: Int? = nil, yearForWeekOfYear: Int? = nil
    ) {
        _parts = [_DateParts(calendar: calendar, timeZone: timeZone, values: [:])]
        self.era = era
        self.year = year
        self.month = month
        self.day = day
        self.hour = hour
        self.minute = minute
        self.second = second
        self.nanosecond = nanosecond
        self.weekday = weekday
        self.weekdayOrdinal = weekdayOrdinal
        self.quarter = quarter
        self.weekOfMonth = weekOfMonth
        self.weekOfYear = weekOfYear
        self.yearForWeekOfYear = yearForWeekOfYear
    }

    func value(for component: Calendar.Component) -> Int? { _parts[0].values[component] }

    mutating func setValue(_ value: Int?, for component: Calendar.Component) {
        _parts[0].values[component] = value
    }

    var date: Date? { calendar?.date(from: self) }
    var isValidDate: Bool { calendar != nil && isValidDate(in: calendar!) }

    func isValidDate(in calendar: Calendar) -> Bool {
        var local: Calendar = calendar
        local.timeZone = timeZone ?? calendar.timeZone
        guard let date = local.date(from: self) else { return false }
        return _parts[0].values.allSatisfy { local.component($0.key, from: date) == $0.value }
    }

    func hash(into hasher: inout Hasher) { _parts.hash(into: &hasher) }
    static func == (lhs: DateComponents, rhs: DateComponents) -> Bool { lhs._parts == rhs._parts }

    var calendar: Calendar? {
        get { _parts[0].calendar }
        set { _parts[0].calendar = newValue }
    }

    var timeZone: TimeZone? {
        get { _parts[0].timeZone }
        set { _parts[0].timeZone = newValue }
    }

    var era: Int? {
        get { value(for: .era) }
        set { setValue(newValue, for: .era) }
    }

    var year: Int? {
        get { value(for: .year) }
        set { setValue(newValue, for: .year) }
    }

    var month: Int? {
        get { value(for: .month) }
        set { setValue(newValue, for: .month) }
    }

    var day: Int? {
        get { value(for: .day) }
        set { setValue(newValue, for: .day) }
    }

    var hour: Int? {
        get { value(for: .hour) }
        set { setValue(newValue, for: .hour) }
    }

    var minute: Int? {
        get { value(for: .minute) }
        set { setValue(newValue, for: .minute) }
    }

    var second: Int? {
        get { value(for: .second) }
        set { setValue(newValue, for: .second) }
    }

    var nanosecond: Int? {
        get { value(for: .nanosecond) }
        set { setValue(newValue, for: .nanosecond) }
    }

    var weekday: Int? {
        get { value(for: .weekday) }
        set { setValue(newValue, for: .weekday) }
    }

    var weekdayOrdinal: Int? {
        get { value(for: .weekdayOrdinal) }
        set { setValue(newValue, for: .weekdayOrdinal) }
    }

    var quarter: Int? {
        get { value(for: .quarter) }
        set { setValue(newValue, for: .quarter) }
    }

    var weekOfMonth: Int? {
        get { value(for: .weekOfMonth) }
        set { setValue(newValue, for: .weekOfMonth) }
    }

    var weekOfYear: Int? {
        get { value(for: .weekOfYear) }
        set { setValue(newValue, for: .weekOfYear) }
    }

    var yearForWeekOfYear: Int? {
        get { value(for: .yearForWeekOfYear) }
        set { setValue(newValue, for: .yearForWeekOfYear) }
    }
}
