import Distributed
import Foundation

enum Problem: String, Codable, Error, CaseIterable {
    case email, shortPassword, weakPassword, card, phone
}

struct Form: Codable {
    var email: String
    var password: String
    var card: String
    var phone: String?
}

distributed actor Registration {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private func luhn(_ number: String) -> Bool {
        let digits = number.compactMap(\.wholeNumberValue)
        guard (13...19).contains(digits.count) else { return false }
        return digits.reversed().enumerated().reduce(0) { sum, pair in
            let (index, digit) = pair
            return sum + (index.isMultiple(of: 2) ? digit : digit == 9 ? 9 : digit * 2 % 9)
        } % 10 == 0
    }

    distributed func check(_ form: Form) -> [Problem] {
        let classes: [CharacterSet] = [
            .lowercaseLetters, .uppercaseLetters, .decimalDigits,
            .punctuationCharacters.union(.symbols),
        ]
        let rules: KeyValuePairs<Problem, Bool> = [
            .email: form.email.range(
                of: "^[^@\\s]+@[^@\\s]+\\.[a-z]{2,}$", options: .regularExpression) != nil,
            .shortPassword: form.password.count >= 8,
            .weakPassword: classes.filter { form.password.rangeOfCharacter(from: $0) != nil }.count
                >= 3,
            .card: luhn(form.card),
            .phone: form.phone.map {
                CharacterSet(charactersIn: $0).isSubset(
                    of: CharacterSet(charactersIn: "+0123456789 "))
            } ?? true,
        ]
        return rules.filter { !$0.value }.map(\.key)
    }

    distributed func masked(_ card: String) -> String {
        let digits = card.filter(\.isNumber)
        let hidden = String(repeating: "•", count: max(0, digits.count - 4)) + digits.suffix(4)
        return stride(from: 0, to: hidden.count, by: 4).map { hidden.dropFirst($0).prefix(4) }
            .joined(separator: " ")
    }
}
