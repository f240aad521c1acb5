import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Method: Codable, Sendable {
    static var kind: String { get }
    var label: String { get }
    mutating func charge(_ cents: Int) throws -> Int
}
protocol Refundable: Method { mutating func refund(_ cents: Int) }
struct Declined: Error, Equatable { let reason: String; var retryAfter: Int? }

struct Card: Refundable {
    static let kind = "card"
    let number: String
    var limit: Int
    var label: String { String(repeating: "•", count: 4) + number.suffix(4) }
    mutating func charge(_ cents: Int) throws -> Int {
        guard cents <= limit else { throw Declined(reason: "limit", retryAfter: 30) }
        limit -= cents
        return cents
    }
    mutating func refund(_ cents: Int) { limit += cents }
}

final class Voucher: Method, @unchecked Sendable {
    class var kind: String { "voucher" }
    var left: Int
    var label: String { "voucher(\(left))" }
    func charge(_ cents: Int) -> Int { defer { left = max(0, left - cents) }; return min(left, cents) }
}

struct AnyMethod: Codable {
    static let known: [String: any Method.Type] = Dictionary(uniqueKeysWithValues: ([Card.self, Voucher.self] as [any Method.Type]).map { ($0.kind, $0) })
    private enum Keys: String, CodingKey { case kind, details }
    var base: any Method

    init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: Keys.self)
        let kind = try values.decode(String.self, forKey: .kind)
        guard let type = Self.known[kind] else { throw Declined(reason: kind) }
        base = try values.decode(type, forKey: .details)
    }

    func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: Keys.self)
        try values.encode(type(of: base).kind, forKey: .kind)
        try base.encode(to: values.superEncoder(forKey: .details))
    }
}

distributed actor Checkout {
    var wallet: [AnyMethod] = []

    distributed func add(_ methods: [AnyMethod]) -> [String] { wallet += methods; return wallet.map(\.base.label) }

    distributed func pay(_ cents: Int) throws -> [AnyMethod] {
        var due = cents
        for index in wallet.indices where due > 0 {
            do { due -= try wallet[index].base.charge(due) } catch let error as Declined where error.retryAfter != nil { print("skipping", error) }
        }
        if due > 0 { throw Declined(reason: "short by \(due)") }
        return wallet
    }

    distributed func refund(_ cents: Int) -> [AnyMethod] {
        guard let (index, found) = wallet.enumerated().lazy.compactMap({ index, each in (each.base as? any Refundable).map { (index, $0) } }).first else { return [] }
        var method = found
        method.refund(cents)
        wallet[index].base = method
        return wallet
    }
}
