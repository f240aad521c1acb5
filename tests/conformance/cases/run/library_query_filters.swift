import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

indirect enum Filter: Codable, Equatable {
    case word(String), field(String, String), compare(String, sign: Int, Double), not(Filter), all([Filter]), any([Filter])

    init(parsing text: String) throws {
        let alternatives = try text.components(separatedBy: " OR ").map { part in Filter.all(try part.split(separator: " ").map(Filter.init(term:))) }
        self = alternatives.count == 1 ? alternatives[0] : .any(alternatives)
    }

    private init(term: Substring) throws {
        if term.hasPrefix("-") {
            self = .not(try Filter(term: term.dropFirst()))
        } else if let split = term.firstIndex(where: ":<>".contains) {
            let name = String(term.prefix(upTo: split)), value = term.suffix(from: term.index(after: split))
            if term[split] == ":" { self = .field(name, String(value)); return }
            guard let number = Double(value) else { throw BadTerm(text: String(term)) }
            self = .compare(name, sign: term[split] == "<" ? -1 : 1, number)
        } else {
            self = .word(term.lowercased())
        }
    }

    func matches(_ row: [String: String]) -> Bool {
        switch self {
        case .word(let word): row.values.contains { $0.lowercased().contains(word) }
        case let .field(name, value): row[name]?.caseInsensitiveCompare(value) == .orderedSame
        case let .compare(name, sign, limit): row[name].flatMap(Double.init).map { ($0 - limit) * Double(sign) > 0 } == true
        case .not(let inner): !inner.matches(row)
        case .all(let parts): parts.allSatisfy { $0.matches(row) }
        case .any(let parts): parts.contains { $0.matches(row) }
        }
    }
}
struct BadTerm: Error { let text: String }

distributed actor Search {
    let rows = [["name": "Red Kettle", "price": "25.5", "brand": "Acme"], ["name": "Kettlebell", "price": "40"], ["name": "Mug", "price": "n/a", "brand": "acme"]]

    distributed func parse(_ text: String) throws -> Filter { try .init(parsing: text) }
    distributed func find(_ text: String) throws -> [String] { try rows.filter(Filter(parsing: text).matches).compactMap { $0["name"] } }
}
