import Distributed
import Foundation

final class Trie {
    var children: [Character: Trie] = [:]
    var count = 0

    func insert<S: StringProtocol>(_ word: S) {
        var node = self
        for letter in word {
            if node.children[letter] == nil { node.children[letter] = Trie() }
            node = node.children[letter]!
        }
        node.count += 1
    }

    func words(_ prefix: String) -> [(word: String, count: Int)] {
        (count > 0 ? [(prefix, count)] : [])
            + children.sorted { $0.key < $1.key }.flatMap { $1.words(prefix + String($0)) }
    }
}

distributed actor Search {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    let trie = Trie()
    var documents: [[String]] = []

    distributed func add(_ text: String) {
        let words = text.lowercased().split { !$0.isLetter && $0 != "'" }
        words.forEach(trie.insert)
        documents.append(words.map(String.init))
    }

    distributed func complete(_ prefix: String) -> [String] {
        let node = prefix.reduce(Optional(trie)) { $0?.children[$1] }
        return node?.words(prefix).map { "\($0.word)×\($0.count)" } ?? []
    }

    distributed func rank(_ term: String) -> [Double] {
        let rarity =
            log(Double(documents.count) / Double(1 + documents.filter { $0.contains(term) }.count))
            + 1
        return documents.map { words in
            round(1000 * rarity * Double(words.filter { $0 == term }.count) / Double(words.count))
                / 1000
        }
    }

    distributed func anagrams() -> [[String]] {
        Dictionary(grouping: Set(documents.joined())) { String($0.sorted()) }.values.filter {
            $0.count > 1
        }
        .map { $0.sorted() }.sorted { $0.lexicographicallyPrecedes($1) }
    }
}
