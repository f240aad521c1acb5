import Distributed

struct SplitMix: RandomNumberGenerator {
    var state: UInt64
    mutating func next() -> UInt64 {
        state &+= 0x9E3779B97F4A7C15
        var z = state
        z = (z ^ (z >> 30)) &* 0xBF58476D1CE4E5B9
        z = (z ^ (z >> 27)) &* 0x94D049BB133111EB
        return z ^ (z >> 31)
    }
}

enum Suit: Character, CaseIterable { case spades = "♠", hearts = "♥", diamonds = "♦", clubs = "♣" }

struct Card: Hashable, CustomStringConvertible {
    let rank: Int, suit: Suit
    var description: String {
        ([11: "J", 12: "Q", 13: "K", 14: "A"][rank] ?? "\(rank)") + String(suit.rawValue)
    }
}

distributed actor Dealer {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var generator = SplitMix(state: 42)
    var deck = Suit.allCases.flatMap { suit in (2...14).map { Card(rank: $0, suit: suit) } }

    distributed func shuffle() { deck.shuffle(using: &generator) }

    distributed func deal() -> String {
        let hand = deck.suffix(5).sorted { $0.rank > $1.rank }
        deck.removeLast(5)
        let shape = Dictionary(grouping: hand) { $0.rank }.values.map(\.count).sorted(by: >)
        let name =
            switch shape {
            case [4, 1]: "four"
            case [3, 2]: "full house"
            case [2, 2, 1]: "two pair"
            case [2, 1, 1, 1]: "pair"
            default: Set(hand.map(\.suit)).count == 1 ? "flush" : "high card"
            }
        return "\(hand) \(name)"
    }

    distributed func roll(_ count: Int) -> [Int] {
        (0..<count).map { _ in .random(in: 1...6, using: &generator) }
    }

    distributed func estimatePi() -> Double {
        let hits = (1...500).count { _ in
            let x = Double.random(in: -1..<1, using: &generator),
                y = Double.random(in: -1...1, using: &generator)
            return x * x + y * y <= 1
        }
        return 4 * Double(hits) / 500
    }
}
