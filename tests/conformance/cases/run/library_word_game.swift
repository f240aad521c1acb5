import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Mark: String, Codable { case right = "🟩", elsewhere = "🟨", absent = "⬜️" }
enum GuessError: Error { case length(expected: Int, got: Int), notAWord(String), over(answer: String) }
struct Turn: Codable { let row: String; let left: Int; let candidates: [String]; let unused: String }

func marks(for guess: String, answer: String) -> [Mark] {
    var spare = zip(guess, answer).filter { $0 != $1 }.map(\.1)
    return zip(guess, answer).map { tried, wanted in
        if tried == wanted { return .right }
        guard let index = spare.firstIndex(of: tried) else { return .absent }
        spare.remove(at: index)
        return .elsewhere
    }
}

distributed actor Puzzle {
    static let words = Set("apple ample maple plead paper lapel pearl".components(separatedBy: " "))
    let answer = "apple"
    var guesses: [String] = []

    distributed func guess(_ raw: String) throws -> Turn {
        let word = raw.lowercased().filter(\.isLetter)
        guard guesses.count < 3, guesses.last != answer else { throw GuessError.over(answer: answer.uppercased()) }
        guard word.count == answer.count else { throw GuessError.length(expected: answer.count, got: word.count) }
        guard Self.words.contains(word) else { throw GuessError.notAWord(word) }
        guesses.append(word)
        let possible = Self.words.filter { other in guesses.allSatisfy { marks(for: $0, answer: other) == marks(for: $0, answer: answer) } }
        let alphabet = (UnicodeScalar("a").value...UnicodeScalar("z").value).compactMap(UnicodeScalar.init).map(Character.init)
        let row = marks(for: word, answer: answer).map(\.rawValue).joined()
        print(row.count, row.unicodeScalars.count)
        return Turn(row: row, left: 3 - guesses.count, candidates: possible.sorted(), unused: String(Set(alphabet).subtracting(guesses.joined()).sorted()))
    }
}
