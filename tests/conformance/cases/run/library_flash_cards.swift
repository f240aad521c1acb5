import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Card: Codable {
    let front: String, back: String
    var ease = 2.5
    var interval = 0
    var due = Date(timeIntervalSince1970: 0)

    init(front: String, back: String) { self.front = front; self.back = back }
}
enum Recall: Int, Codable, CaseIterable { case forgot, hard = 3, good, easy }

extension String {
    var comparable: String { lowercased().components(separatedBy: .punctuationCharacters).joined().split(whereSeparator: \.isWhitespace).joined(separator: " ") }
    var hint: String { String(enumerated().map { $0.offset == 0 || $0.element == " " ? $0.element : "_" }) }
}

distributed actor Tutor {
    var cards: [Card] = []
    var history: [Recall: Int] = [:]

    distributed func add(_ text: String) -> [String] {
        let pairs = text.components(separatedBy: .newlines).map { $0.components(separatedBy: " :: ") }.filter { $0.count == 2 }
        cards.append(contentsOf: pairs.map { Card(front: $0[0], back: $0[1]) })
        return cards.map(\.back.hint)
    }

    distributed func answer(_ text: String, seconds: Double, at now: Date) -> Card? {
        guard let index = cards.indices.filter({ cards[$0].due <= now }).min(by: { cards[$0].due < cards[$1].due }) else { return nil }
        var card = cards[index]
        let recall: Recall = text.comparable != card.back.comparable ? .forgot : seconds < 3 ? .easy : seconds < 10 ? .good : .hard
        history[recall, default: 0] += 1
        let miss = Double(Recall.easy.rawValue - recall.rawValue)
        card.ease = max(1.3, card.ease + 0.1 - miss * (0.08 + miss * 0.02))
        card.interval = recall == .forgot ? 0 : card.interval == 0 ? 1 : Int(Double(card.interval) * card.ease)
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(secondsFromGMT: 0)!
        card.due = calendar.date(byAdding: .day, value: card.interval, to: calendar.startOfDay(for: now))!
        cards[index] = card
        return card
    }

    distributed func progress() -> [String] { Recall.allCases.map { "\($0): " + String(repeating: "▇", count: history[$0] ?? 0) } }
}
