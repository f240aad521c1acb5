// `formatted`, in English. One type stands for all of Foundation's styles for numbers.

struct _NumberStyle {
    struct _Precision {
        let digits: ClosedRange<Int>

        static func fractionLength(_ length: Int) -> _Precision { fractionLength(length...length) }

        static func fractionLength(_ limits: ClosedRange<Int>) -> _Precision {
            _Precision(digits: limits)
        }
    }

    enum _Grouping {
        case automatic
        case never
    }

    var _style: NumberFormatter.Style
    var _code: String = ""
    var _digits: ClosedRange<Int> = 0...6
    var _grouping: _Grouping = .automatic
    var _locale: Locale = Locale.current

    static var number: _NumberStyle { _NumberStyle(_style: .decimal) }
    static var percent: _NumberStyle { _NumberStyle(_style: .percent) }

    static func currency(code: String) -> _NumberStyle {
        _NumberStyle(_style: .currency, _code: code, _digits: 2...2)
    }

    func precision(_ precision: _Precision) -> _NumberStyle {
        _with { $0._digits = precision.digits }
    }
    func grouping(_ group: _Grouping) -> _NumberStyle { _with { $0._grouping = group } }
    func locale(_ locale: Locale) -> _NumberStyle { _with { $0._locale = locale } }

    func _with(_ change: (inout _NumberStyle) -> Void) -> _NumberStyle {
        var copy: _NumberStyle = self
        change(&copy)
        return copy
    }

    /// A whole number is taken to be in percent already.
    func _text(_ digits: String, isWhole: Bool) -> String {
        let formatter = NumberFormatter()
        formatter.numberStyle = _style
        formatter.locale = _locale
        formatter.currencyCode = _code
        formatter.usesGroupingSeparator = _grouping == .automatic
        formatter.minimumFractionDigits = _digits.lowerBound
        formatter.maximumFractionDigits = _digits.upperBound
        let size: Decimal =
            Decimal(_text: digits).magnitude * (_style == .percent && !isWhole ? 100 : 1)
        return formatter._text(size, isNegative: digits.hasPrefix("-"))
    }
}

extension BinaryInteger {
    func formatted(_ style: _NumberStyle = .number) -> String {
        style._text(description, isWhole: true)
    }
}

extension BinaryFloatingPoint {
    func formatted(_ style: _NumberStyle = .number) -> String {
        style._text(isFinite ? Double(self).description : "", isWhole: false)
    }
}

extension Decimal {
    func formatted(_ style: _NumberStyle = .number) -> String {
        style._text(description, isWhole: false)
    }
}

enum _DateStyle {
    case iso8601
}

extension Date {
    func formatted(_ style: _DateStyle) -> String { ISO8601Format() }
}

extension Duration {
    func formatted() -> String {
        let total = Int(
            Decimal(_text: "\(_total.magnitude)e-18")._rounded(0, .bankers).description)!
        let parts: [String] = [total / 60 % 60, total % 60].map { _zeroPadded($0.description, 2) }
        return "\(_total < 0 ? "-" : "")\((total / 3600).formatted()):\(parts[0]):\(parts[1])"
    }
}
