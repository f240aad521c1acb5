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
    var localizedDescription: String {
        if let localized = self as? any LocalizedError, let text = localized.errorDescription {
            return text
        }
        _unsupported("the localized description of an error that has no 'errorDescription'")
    }
}
