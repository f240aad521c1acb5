import Distributed
import Foundation

struct Contact: Codable, Equatable {
    var name = ""
    var emails: [String] = []
    var birthday: DateComponentsLite?
    var site: URL?
}

struct DateComponentsLite: Codable, Equatable {
    var month: Int
    var day: Int
}

distributed actor AddressBook {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var contacts: [Contact] = []

    distributed func read(_ cards: String) -> [Contact] {
        var current: Contact?
        for line in cards.replacingOccurrences(of: "\r\n ", with: "").components(
            separatedBy: "\r\n")
        {
            let scanner = Scanner(string: line)
            guard let field = scanner.scanUpToCharacters(from: CharacterSet(charactersIn: ":;"))
            else { continue }
            _ = scanner.scanUpToString(":")
            _ = scanner.scanString(":")
            let value = String(line[scanner.currentIndex...])
            switch field.uppercased() {
            case "BEGIN": current = Contact()
            case "FN": current?.name = value.capitalized
            case "EMAIL": current?.emails.append(value.lowercased())
            case "URL": current?.site = URL(string: value)
            case "BDAY":
                let numbers = value.split(separator: "-").suffix(2).compactMap { Int($0) }
                current?.birthday = .init(month: numbers[0], day: numbers[1])
            case "END":
                current.map { contacts.append($0) }
                current = nil
            default: continue
            }
        }
        return contacts
    }

    distributed func sections() -> [String: [String]] {
        Dictionary(grouping: contacts.map(\.name)) {
            $0.folding(options: .diacriticInsensitive, locale: nil).first.map(String.init) ?? "#"
        }
    }

    distributed func daysToBirthdays(from today: Date) -> [Int] {
        let calendar = Calendar.current
        return contacts.compactMap(\.birthday).compactMap {
            calendar.nextDate(
                after: today, matching: DateComponents(month: $0.month, day: $0.day),
                matchingPolicy: .nextTime)
        }.map { Int($0.timeIntervalSince(today) / 86400) }
    }
}
