import Distributed
import Foundation

protocol Event: Codable {
    static var kind: String { get }
    func apply(to balance: inout Int) throws
}
struct Overdrawn: Error { let by: Int }

struct Deposited: Event {
    static let kind = "deposit"
    let amount: Int
    func apply(to balance: inout Int) { balance += amount }
}

struct Withdrew: Event {
    static let kind = "withdrawal"
    let amount: Int
    var memo: String?
    func apply(to balance: inout Int) throws {
        guard amount <= balance else { throw Overdrawn(by: amount - balance) }
        balance -= amount
    }
}

struct Envelope: Codable {
    enum CodingKeys: String, CodingKey { case kind = "type", payload }
    static let known: [any Event.Type] = [Deposited.self, Withdrew.self]
    let event: any Event

    init(from decoder: Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        let kind = try container.decode(String.self, forKey: .kind)
        guard let type = Self.known.first(where: { $0.kind == kind }) else {
            throw DecodingError.dataCorruptedError(
                forKey: .kind, in: container, debugDescription: kind)
        }
        event = try type.init(from: container.superDecoder(forKey: .payload))
    }

    func encode(to encoder: Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(type(of: event).kind, forKey: .kind)
        try container.encode(event, forKey: .payload)
    }
}

distributed actor Journal {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var log: [Envelope] = []

    distributed func append(_ envelope: Envelope) -> String {
        let outcome = Result {
            try (log + [envelope]).reduce(into: 0) { try $1.event.apply(to: &$0) }
        }
        switch outcome {
        case .success(let balance):
            log.append(envelope)
            return "balance \(balance)"
        case .failure(let error): return "\(error): \(error.localizedDescription)"
        }
    }

    distributed func audit() -> [String] {
        log.map {
            Mirror(reflecting: $0.event).children.map { "\($0.label ?? "_")=\($0.value)" }.joined(
                separator: "&")
        }
    }

    distributed func export() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return try encoder.encode(log.suffix(1).map { $0 }).base64EncodedString()
    }
}
