import Distributed
import Foundation

enum JSON: Codable, Equatable {
    case null, bool(Bool), number(Double), string(String), array([JSON]), object([String: JSON])

    init(from decoder: Decoder) throws {
        let container = try decoder.singleValueContainer()
        if container.decodeNil() {
            self = .null
        } else if let value = try? container.decode(Bool.self) {
            self = .bool(value)
        } else if let value = try? container.decode(Double.self) {
            self = .number(value)
        } else if let value = try? container.decode(String.self) {
            self = .string(value)
        } else if let value = try? container.decode([JSON].self) {
            self = .array(value)
        } else {
            self = .object(try container.decode([String: JSON].self))
        }
    }

    func encode(to encoder: Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .bool(let value): try container.encode(value)
        case .number(let value): try container.encode(value)
        case .string(let value): try container.encode(value)
        case .array(let value): try container.encode(value)
        case .object(let value): try container.encode(value)
        }
    }

    func merged(with patch: JSON) -> JSON {
        guard case .object(var mine) = self, case .object(let theirs) = patch else { return patch }
        for (key, value) in theirs {
            mine[key] = value == .null ? nil : (mine[key] ?? .null).merged(with: value)
        }
        return .object(mine)
    }

    subscript(path: some Collection<Substring>) -> JSON? {
        guard let step = path.first else { return self }
        switch self {
        case .object(let members): return members[String(step)]?[path.dropFirst()]
        case .array(let items):
            return Int(step).flatMap { items.indices ~= $0 ? items[$0] : nil }?[path.dropFirst()]
        default: return nil
        }
    }
}

distributed actor Settings {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var root = JSON.object([:])

    distributed func patch(_ change: JSON) { root = root.merged(with: change) }
    distributed func get(_ pointer: String) -> JSON? { root[pointer.split(separator: "/")] }

    distributed func pretty() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys]
        return String(data: try encoder.encode(root), encoding: .utf8) ?? ""
    }
}
