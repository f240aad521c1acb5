import Distributed
import Foundation

distributed actor Speller {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var frequency: [String: Int] = [:]

    distributed func train(_ text: String) -> Int {
        text.enumerateLines { line, _ in print(line.count) }
        for word in text.lowercased().components(separatedBy: CharacterSet.letters.inverted)
        where !word.isEmpty { frequency[word, default: 0] += 1 }
        return frequency.count
    }

    private func edits(_ word: String) -> Set<String> {
        let splits = (word.indices + [word.endIndex]).map { (word[..<$0], word[$0...]) }
        let deletes = splits.map { String($0 + $1.dropFirst()) }
        let swaps = splits.filter { $1.count > 1 }.map { left, right in
            left + String(right.prefix(2).reversed()) + right.dropFirst(2)
        }
        let inserts = splits.flatMap { left, right in "aeiou".map { "\(left)\($0)\(right)" } }
        return Set(deletes + swaps.map { String($0) } + inserts)
    }

    distributed func correct(_ sentence: String) -> String {
        sentence.split(separator: " ").map { original -> String in
            let word = original.lowercased()
            guard frequency[word] == nil,
                let best = edits(word).filter(frequency.keys.contains).sorted().max(by: {
                    frequency[$0]! < frequency[$1]!
                })
            else { return String(original) }
            return original.first!.isUppercase ? best.capitalized : best
        }.joined(separator: " ")
    }

    distributed func similarity(_ a: String, _ b: String) -> Double {
        let grams = [a, b].map { text in Set(zip(text, text.dropFirst()).map { String([$0, $1]) }) }
        return Double(grams[0].intersection(grams[1]).count)
            / Double(grams[0].union(grams[1]).count)
    }
}
