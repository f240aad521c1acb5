import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Question: Codable {
    enum Answer: Codable, Equatable {
        case choice(Set<Int>), number(Double), text(String)

        init(from decoder: any Decoder) throws {
            let value = try decoder.singleValueContainer()
            if let number = try? value.decode(Double.self) { self = .number(number) }
            else if let text = try? value.decode(String.self) { self = .text(text) }
            else { self = .choice(try value.decode(Set<Int>.self)) }
        }
        func encode(to encoder: any Encoder) throws {
            var value = encoder.singleValueContainer()
            switch self {
            case .choice(let picked): try value.encode(picked.sorted())
            case .number(let number): try value.encode(number)
            case .text(let text): try value.encode(text)
            }
        }
    }
    let topic: String
    let answer: Answer

    func credit(for given: Answer?) -> Double {
        switch (answer, given) {
        case let (.choice(right), .choice(picked)?): return max(0, 1 - Double(right.symmetricDifference(picked).count) / Double(right.count))
        case let (.number(right), .number(value)?): return abs(value - right) <= abs(right) * 0.01 ? 1 : 0
        case let (.text(right), .text(text)?): return right.compare(text.trimmingCharacters(in: .whitespaces), options: [.caseInsensitive, .diacriticInsensitive]) == .orderedSame ? 1 : 0
        default: return 0
        }
    }
}
struct Sheet: Codable { let percent: Int; let grade: String; let weakest: String?; let corrections: [Int: Question.Answer] }

distributed actor Quiz {
    var questions: [Question] = []

    distributed func set(_ new: [Question]) -> [String] { questions = new; return Array(Set(new.map(\.topic))).sorted() }

    distributed func mark(_ answers: [Question.Answer?]) -> Sheet {
        let padded = answers + repeatElement(nil, count: max(0, questions.count - answers.count))
        let credits = zip(questions, padded).map { $0.credit(for: $1) }
        let percent = Int(100 * credits.reduce(0, +) / Double(credits.count))
        let grade = switch percent { case 90...: "A"; case 60..<90: "B"; default: "C" }
        let grouped = Dictionary(zip(questions.map(\.topic), credits.map { [$0] }), uniquingKeysWith: +)
        let byTopic = grouped.mapValues { $0.reduce(0, +) / Double($0.count) }
        let wrong = credits.indices.filter { credits[$0] < 1 }
        return Sheet(
            percent: percent, grade: grade, weakest: byTopic.filter { $0.value < 1 }.min { ($0.value, $0.key) < ($1.value, $1.key) }?.key,
            corrections: Dictionary(uniqueKeysWithValues: wrong.map { ($0 + 1, questions[$0].answer) }))
    }
}
