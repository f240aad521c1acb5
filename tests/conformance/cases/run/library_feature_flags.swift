import Distributed
import Foundation

indirect enum Rule: Codable {
    case always, percent(Int), country(in: [String]), not(Rule), all([Rule])

    func admits(_ user: User, salt: String) -> Bool {
        switch self {
        case .always: return true
        case .percent(let share):
            return (salt + user.name).unicodeScalars.reduce(0) { ($0 * 31 + Int($1.value)) % 100 }
                < share
        case .country(let codes):
            return codes.contains { $0.caseInsensitiveCompare(user.country ?? "") == .orderedSame }
        case .not(let rule): return !rule.admits(user, salt: salt)
        case .all(let rules): return rules.allSatisfy { $0.admits(user, salt: salt) }
        }
    }
}

struct User: Codable {
    let name: String
    var country: String?
    var extras: [String: Int] = [:]

    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }
        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    init(from decoder: Decoder) throws {
        let container = try decoder.container(keyedBy: Key.self)
        name = try container.decode(String.self, forKey: Key(stringValue: "name"))
        country = try container.decodeIfPresent(String.self, forKey: .init(stringValue: "country"))
        for key in container.allKeys where key.stringValue.hasPrefix("x_") {
            extras[String(key.stringValue.dropFirst(2))] = try? container.decode(
                Int.self, forKey: key)
        }
    }
}

distributed actor Flags {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var rules: [String: Rule] = ["base": .always]

    distributed func set(_ flag: String, _ rule: Rule) -> String? {
        rules.updateValue(rule, forKey: flag).map { "\($0)" }
    }
    distributed func enabled(for user: User) -> [String] {
        rules.filter { $0.value.admits(user, salt: $0.key) }.keys.sorted()
            + user.extras.keys.sorted()
    }

    distributed func snapshot() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting.insert(.sortedKeys)
        let data = try encoder.encode(rules)
        rules = try JSONDecoder().decode(type(of: rules), from: data)
        return String(bytes: data, encoding: .utf8)!
    }
}
