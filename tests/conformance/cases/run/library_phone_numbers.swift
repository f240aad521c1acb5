import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Number: Codable, Hashable { let country: Int; let digits: String; var suffix: String? }
enum NumberError: Error { case tooShort(Int), character(Character, at: Int), country }

let keypad: [Character: Character] = {
    let groups = ["abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"]
    return Dictionary(uniqueKeysWithValues: groups.enumerated().flatMap { index, letters in letters.map { ($0, Character(String(index + 2))) } })
}()

func editDistance(_ a: some Collection<Character>, _ b: some Collection<Character>) -> Int {
    var row = Array(0...b.count)
    for (i, x) in a.enumerated() {
        var diagonal = row[0]
        row[0] = i + 1
        for (j, y) in b.enumerated() { (diagonal, row[j + 1]) = (row[j + 1], Swift.min(row[j] + 1, row[j + 1] + 1, diagonal + (x == y ? 0 : 1))) }
    }
    return row[b.count]
}

distributed actor Directory {
    var people: [String: Number] = [:]

    distributed func add(_ name: String, _ text: String) throws -> Number {
        let halves = text.lowercased().components(separatedBy: "ext.")
        var digits = ""
        for (offset, character) in halves[0].enumerated() {
            switch character {
            case "0"..."9": digits.append(character)
            case "a"..."z": digits.append(keypad[character]!)
            case "+" where offset == 0: digits += "00"
            case " ", "-", "(", ")": continue
            default: throw NumberError.character(character, at: offset)
            }
        }
        guard digits.count >= 7 else { throw NumberError.tooShort(digits.count) }
        guard digits.hasPrefix("00"), let code = ["1", "44", "49"].first(where: digits.dropFirst(2).hasPrefix) else { throw NumberError.country }
        let number = Number(country: Int(code)!, digits: String(digits.dropFirst(2 + code.count).drop { $0 == "0" }), suffix: halves.dropFirst().first?.filter(\.isNumber))
        people[name] = number
        return number
    }

    distributed func search(_ query: String) -> [String] {
        people.compactMap { name, number -> (Int, String)? in
            let distance = name.lowercased().split(separator: " ").map { editDistance($0, query.lowercased()) }.min() ?? .max
            let masked = String(repeating: "•", count: number.digits.count - 3) + number.digits.suffix(3)
            return distance <= 2 ? (distance, "\(name): +\(number.country) \(masked)") : nil
        }.sorted(by: <).map(\.1)
    }
}
