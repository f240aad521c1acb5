// Errors that describe themselves for people.

protocol LocalizedError: Error {
    var errorDescription: String? { get }
    var failureReason: String? { get }
    var recoverySuggestion: String? { get }
    var helpAnchor: String? { get }
}

extension LocalizedError {
    var errorDescription: String? { nil }
    var failureReason: String? { nil }
    var recoverySuggestion: String? { nil }
    var helpAnchor: String? { nil }
}

extension Error {
    /// Programs print and compare this text, so it has the form that Foundation gives it on Linux.
    var localizedDescription: String {
        let localized = self as? any LocalizedError
        if let text = localized?.errorDescription { return text }
        return "The operation could not be completed. " + (localized?.failureReason ?? _reason)
    }

    var _reason: String {
        switch self as? DecodingError {
        case .keyNotFound?, .valueNotFound?: return "The data is missing."
        case nil where !(self is EncodingError):
            return "(\(Builtin.typeName(Self.self, qualified: true)) error \(_code).)"
        default: return "The data isn’t in the correct format."
        }
    }

    var _code: Int {
        if let raw = self as? any RawRepresentable, let number = raw._wholeValue { return number }
        return Builtin.equal(Builtin.kind(Self.self), 1) ? Builtin.caseNumber(self) : 1
    }
}

extension RawRepresentable {
    var _wholeValue: Int? { (rawValue as? any BinaryInteger)?._truncated }
}

extension BinaryInteger {
    var _truncated: Int { Int(truncatingIfNeeded: self) }
}
