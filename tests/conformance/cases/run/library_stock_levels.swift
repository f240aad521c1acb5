import Distributed

struct SKU: RawRepresentable, Hashable, Codable, ExpressibleByStringLiteral, Comparable {
    let rawValue: String
    init(rawValue: String) { self.rawValue = rawValue.uppercased() }
    init(stringLiteral value: String) { self.init(rawValue: value) }
    static func < (a: SKU, b: SKU) -> Bool { a.rawValue < b.rawValue }
}

struct Handling: OptionSet, Codable {
    let rawValue: UInt8
    static let fragile = Handling(rawValue: 1 << 0), cold = Handling(rawValue: 1 << 1)
    static let special: Handling = [.fragile, .cold]
}

struct Batch: Codable {
    var quantity: Int
    let expires: Int
    var handling: Handling = []
}
enum StockError: Error, Codable { case short(SKU, by: Int) }

distributed actor Warehouse {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var stock: [SKU: [Batch]] = ["milk": [Batch(quantity: 4, expires: 3, handling: .cold)]]

    distributed func receive(_ sku: SKU, _ batch: Batch) {
        let place = stock[sku]?.firstIndex { $0.expires > batch.expires } ?? stock[sku]?.count ?? 0
        stock[sku, default: []].insert(batch, at: place)
    }

    private func take(_ sku: SKU, _ wanted: Int) -> Result<[Batch], StockError> {
        var batches = stock[sku] ?? [], left = wanted
        for i in batches.indices where left > 0 {
            let used = min(left, batches[i].quantity)
            batches[i].quantity -= used
            left -= used
        }
        batches.removeAll { $0.quantity == 0 }
        return left > 0 ? .failure(.short(sku, by: left)) : .success(batches)
    }

    distributed func ship(_ order: [String: Int]) throws -> [SKU: Int] {
        let changes = try order.sorted(by: <).map {
            (SKU(rawValue: $0), try take(SKU(rawValue: $0), $1).get())
        }
        stock.merge(changes) { $1 }
        stock = stock.filter { !$1.isEmpty }
        return stock.mapValues { $0.lazy.map(\.quantity).reduce(0, +) }
    }

    distributed func special() -> [SKU] {
        stock.compactMap { sku, batches in
            batches.contains { !$0.handling.isDisjoint(with: .special) } ? sku : nil
        }.sorted()
    }
}
