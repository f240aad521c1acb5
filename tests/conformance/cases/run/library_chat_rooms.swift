import Distributed
import Foundation

struct Message: Codable, Identifiable {
    let id: Int
    let author: String
    var text: String
    let sent: Date
    var reactions: [String: Set<String>] = [:]
}
struct Page<Item: Codable>: Codable {
    let items: [Item]
    let next: Int?
}

distributed actor Room {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var messages: [Message] = []

    distributed func post(_ text: String, by author: String, at seconds: TimeInterval) -> [String] {
        let clean = ["darn", "heck"].reduce(text.trimmingCharacters(in: .whitespacesAndNewlines)) {
            $0.replacingOccurrences(
                of: $1, with: String(repeating: "*", count: $1.count), options: .caseInsensitive)
        }
        messages.append(
            Message(
                id: messages.count + 1, author: author, text: clean,
                sent: Date(timeIntervalSince1970: seconds)))
        return clean.components(separatedBy: .whitespaces).filter { $0.hasPrefix("@") }.map {
            $0.trimmingCharacters(in: .punctuationCharacters)
        }
    }

    distributed func react(to id: Message.ID, with emoji: String, by person: String) -> Int {
        guard let index = messages.firstIndex(where: { $0.id == id }), emoji.count == 1 else {
            return -1
        }
        messages[index].reactions[emoji, default: []].formSymmetricDifference([person])
        return messages[index].reactions.values.map(\.count).reduce(0, +)
    }

    distributed func history(before cursor: Int?, limit: Int) -> Page<String> {
        let clock = DateFormatter()
        clock.dateFormat = "MMM d, h:mm a"
        clock.timeZone = TimeZone(secondsFromGMT: -5 * 3600)
        let shown = messages.prefix { $0.id < cursor ?? .max }.suffix(limit)
        return Page(
            items: shown.reversed().map {
                "[\(clock.string(from: $0.sent))] \($0.author): \($0.text)"
            }, next: shown.startIndex > 0 ? shown.first?.id : nil)
    }
}
