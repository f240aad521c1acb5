// Numbers as objects, and as text in English.

class NSNumber: @unchecked Sendable {
    let decimalValue: Decimal
    let doubleValue: Double

    init(_decimal decimal: Decimal) {
        decimalValue = decimal
        doubleValue = decimal._double
    }

    init<T: _CodableInteger>(value: T) {
        decimalValue = Decimal(value)
        doubleValue = Double(value)
    }

    init(value: Double) {
        decimalValue = Decimal(_text: value.isFinite ? value.description : "")
        doubleValue = value
    }

    var intValue: Int {
        Int(decimalValue.description.prefix(while: { $0 != "." })) ?? Int(doubleValue)
    }
}

class NSDecimalNumber: NSNumber, CustomStringConvertible, @unchecked Sendable {
    typealias RoundingMode = _RoundingMode

    init(decimal: Decimal) { super.init(_decimal: decimal) }

    var stringValue: String { decimalValue.description }
    var description: String { stringValue }
}

extension Double {
    init(truncating number: NSNumber) { self = number.doubleValue }
}

extension Int {
    init(truncating number: NSNumber) { self = number.intValue }
}

class NumberFormatter: @unchecked Sendable {
    enum Style: UInt, Sendable {
        case none, decimal, currency, percent, scientific, spellOut, ordinal
        case currencyISOCode = 8
        case currencyPlural, currencyAccounting
    }

    var numberStyle: Style = .none
    var locale: Locale! = Locale.current
    var groupingSeparator: String! = ","
    var decimalSeparator: String! = "."
    var minimumIntegerDigits: Int = 1
    var _usesGrouping: Bool? = nil
    var _fewestDigits: Int? = nil
    var _mostDigits: Int? = nil
    var _currencyCode: String? = nil
    var _currencySymbol: String? = nil

    init() {}

    var usesGroupingSeparator: Bool {
        get { _usesGrouping ?? (numberStyle != .none) }
        set { _usesGrouping = newValue }
    }

    var minimumFractionDigits: Int {
        get { _fewestDigits ?? _cents }
        set { _fewestDigits = newValue }
    }

    var maximumFractionDigits: Int {
        get { max(minimumFractionDigits, _mostDigits ?? (numberStyle == .decimal ? 3 : _cents)) }
        set {
            _mostDigits = newValue
            if let fewest = _fewestDigits { _fewestDigits = min(fewest, newValue) }
        }
    }

    var _cents: Int { numberStyle == .currency ? 2 : 0 }

    var currencyCode: String! {
        get { _currencyCode ?? (locale.identifier.hasPrefix("en_US") ? "USD" : "") }
        set { _currencyCode = newValue }
    }

    var currencySymbol: String! {
        get {
            let dollar: String = locale.identifier == "en_001" ? "US$" : "$"
            let symbols: [String: String] = ["USD": dollar, "EUR": "€", "GBP": "£"]
            guard let symbol = _currencySymbol ?? symbols[currencyCode] else {
                _unsupported("this currency in this locale")
            }
            return symbol
        }
        set { _currencySymbol = newValue }
    }

    func string(from number: NSNumber) -> String? {
        let scaled = numberStyle == .percent ? NSNumber(value: number.doubleValue * 100) : number
        return _text(scaled.decimalValue.magnitude, isNegative: number.doubleValue._isNegative)
    }

    func _text(_ value: Decimal, isNegative: Bool) -> String {
        locale._requireEnglish()
        let isPlain: Bool = numberStyle.rawValue <= 3 && locale.identifier != "en_US_POSIX"
        guard isPlain && !value.isNaN else { _unsupported("this number format") }
        var whole: String = value._rounded(maximumFractionDigits, .bankers).description
        var fraction: String = whole._cut(at: ".") ?? ""
        fraction += _filler("0", minimumFractionDigits - fraction._length)
        whole = _zeroPadded(whole == "0" && !fraction.isEmpty ? "" : whole, minimumIntegerDigits)
        var text: String = isNegative ? "-" : ""
        if numberStyle == .currency { text += currencySymbol }
        for (offset, digit) in whole.enumerated() {
            let startsGroup: Bool = offset > 0 && (whole._length - offset) % 3 == 0
            if startsGroup && usesGroupingSeparator {
                text += numberStyle == .currency ? "," : groupingSeparator
            }
            text.append(digit)
        }
        if !fraction.isEmpty {
            text += (numberStyle == .currency ? "." : decimalSeparator) + fraction
        }
        return numberStyle == .percent ? text + "%" : text
    }
}
