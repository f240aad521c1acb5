import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Card: Hashable, Comparable, CustomStringConvertible {
    enum Suit: Character, CaseIterable { case clubs = "♣", diamonds = "♦", hearts = "♥", spades = "♠" }
    static let ranks = Array("23456789TJQKA")
    let rank: Int, suit: Suit
    var description: String { "\(Self.ranks[rank])\(suit.rawValue)" }
    static func < (a: Card, b: Card) -> Bool { a.rank < b.rank }
}
extension Card {
    init?<Text: StringProtocol>(_ text: Text) {
        guard text.count == 2, let rank = text.first.flatMap(Self.ranks.firstIndex(of:)), let suit = text.last.flatMap(Suit.init) else { return nil }
        self.init(rank: rank, suit: suit)
    }
}

enum Category: Comparable, Codable { case high(Int), pair(Int), twoPairs(high: Int, low: Int), three(Int), straight(Int), flush, fullHouse(Int), four(Int) }

func combinations<T>(_ items: ArraySlice<T>, _ size: Int) -> [[T]] {
    guard size > 0 else { return [[]] }
    guard let first = items.first else { return [] }
    return combinations(items.dropFirst(), size - 1).map { [first] + $0 } + combinations(items.dropFirst(), size)
}

func category(of hand: [Card]) -> Category {
    let groups = Dictionary(grouping: hand, by: \.rank).map { (count: $1.count, rank: $0) }.sorted { $0 > $1 }
    switch groups.map(\.count) {
    case [4, 1]: return .four(groups[0].rank)
    case [3, 2]: return .fullHouse(groups[0].rank)
    case _ where hand.allSatisfy({ $0.suit == hand[0].suit }): return .flush
    case let counts where counts.count == 5 && hand.max()!.rank - hand.min()!.rank == 4: return .straight(groups[0].rank)
    case let counts where counts.starts(with: [3]): return .three(groups[0].rank)
    case [2, 2, 1]: return .twoPairs(high: groups[0].rank, low: groups[1].rank)
    case [2, 1, 1, 1]: return .pair(groups[0].rank)
    default: return .high(groups[0].rank)
    }
}

struct Steps: RandomNumberGenerator {
    var state: UInt64
    mutating func next() -> UInt64 { state ^= state << 13; state ^= state >> 7; state ^= state << 17; return state }
}

distributed actor Dealer {
    distributed func best(_ text: String) -> Category? {
        combinations(text.split(separator: " ").compactMap(Card.init)[...], 5).map(category).max()
    }

    distributed func deal(seed: UInt64, players: Int) -> [String] {
        var generator = Steps(state: seed)
        var deck = Card.Suit.allCases.flatMap { suit in Card.ranks.indices.map { Card(rank: $0, suit: suit) } }.shuffled(using: &generator)
        return (1...players).map { seat in
            defer { deck.removeFirst(5) }
            let hand = deck[..<5].sorted(by: >)
            return "\(seat): \(hand) \(category(of: hand))"
        }
    }
}
