import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Card: Codable, Identifiable, Equatable {
    enum Priority: String, Codable, CaseIterable { case low, normal, urgent = "URGENT" }
    var id: Int
    var title: String
    var priority: Priority = .normal
    var labels: [String] { title.split(separator: " ").filter { $0.first == "#" }.map { $0.dropFirst().lowercased() } }
    var blockedBy: Set<Int>?
}
struct Lane: Codable { let name: String; var limit: Int?; var cards: [Card] = [] }
enum BoardError: LocalizedError {
    case full(String), blocked(by: [Int]), missing(Int)
    var errorDescription: String? {
        switch self {
        case .full(let lane): return "'\(lane)' is full"
        case .blocked(let others): return "waits for " + others.map { "#\($0)" }.joined(separator: ", ")
        case .missing: return nil
        }
    }
}

distributed actor Kanban {
    var lanes = [Lane(name: "todo"), Lane(name: "doing", limit: 1), Lane(name: "done")]

    private func place(of id: Card.ID) throws -> (lane: Int, row: Int) {
        for (lane, each) in lanes.enumerated() { if let row = each.cards.firstIndex(where: { $0.id == id }) { return (lane, row) } }
        throw BoardError.missing(id)
    }

    distributed func add(_ cards: [Card]) -> [String: [Int]] {
        lanes[0].cards += cards
        let rank = { (card: Card) in Card.Priority.allCases.firstIndex(of: card.priority) ?? 0 }
        lanes[0].cards.sort { rank($0) > rank($1) }
        var index: [String: [Int]] = [:]
        for card in lanes.flatMap(\.cards) { for label in Set(card.labels) { index[label, default: []].append(card.id) } }
        return index
    }

    distributed func advance(_ id: Int) throws -> [Lane] {
        let (lane, row) = try place(of: id)
        let waiting = (lanes[lane].cards[row].blockedBy ?? []).subtracting(lanes.last!.cards.map(\.id))
        guard waiting.isEmpty else { throw BoardError.blocked(by: waiting.sorted()) }
        guard lanes[lane + 1].cards.count < lanes[lane + 1].limit ?? .max else { throw BoardError.full(lanes[lane + 1].name) }
        var card = lanes[lane].cards.remove(at: row)
        card.blockedBy = nil
        lanes[lane + 1].cards.append(card)
        return Array(lanes[1...])
    }

    distributed func explain(_ id: Int) -> String { do { _ = try advance(id); return "moved" } catch { return error.localizedDescription } }
}
