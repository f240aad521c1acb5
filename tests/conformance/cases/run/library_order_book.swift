import Distributed

struct Money: Codable, Hashable, Comparable, AdditiveArithmetic, CustomStringConvertible,
    ExpressibleByIntegerLiteral
{
    var cents: Int64
    init(cents: Int64) { self.cents = cents }
    init(integerLiteral units: Int64) { cents = units * 100 }

    init?(_ text: String) {
        let parts = text.split(separator: ".", maxSplits: 1)
        guard let whole = parts.first.flatMap({ Int64($0) }),
            let part = Int64((parts.dropFirst().first ?? "0").appending("0").prefix(2))
        else { return nil }
        cents = whole * 100 + part
    }

    static func + (a: Money, b: Money) -> Money { Money(cents: a.cents + b.cents) }
    static func - (a: Money, b: Money) -> Money { Money(cents: a.cents - b.cents) }
    static func < (a: Money, b: Money) -> Bool { a.cents < b.cents }
    var description: String {
        "\(cents.signum() < 0 ? "-" : "")\(abs(cents) / 100).\(String(abs(cents) % 100 + 100).dropFirst())"
    }
}

extension Substring { func appending(_ other: String) -> String { String(self) + other } }

extension RandomAccessCollection {
    func partitionPoint(where belongsAfter: (Element) -> Bool) -> Index {
        var (low, high) = (startIndex, endIndex)
        while low != high {
            let middle = index(low, offsetBy: distance(from: low, to: high) / 2)
            if belongsAfter(self[middle]) { high = middle } else { low = index(after: middle) }
        }
        return low
    }
}

distributed actor Exchange {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var asks: [(price: Money, size: Int)] = []

    distributed func sell(_ size: Int, at text: String) -> Int? {
        guard let price = Money(text) else { return nil }
        let place = asks.partitionPoint { $0.price > price }
        asks.insert((price, size), at: place)
        return place
    }

    distributed func buy(_ size: Int) -> String {
        var left = size, cost = Money.zero
        while left > 0, let best = asks.first {
            let filled = min(left, best.size)
            let (amount, overflow) = best.price.cents.multipliedReportingOverflow(
                by: numericCast(filled))
            if overflow { return "too large" }
            cost += Money(cents: amount)
            left -= filled
            asks[0].size -= filled
            if asks[0].size == 0 { asks.removeFirst() }
        }
        return "\(size - left) for \(cost), left \(asks)"
    }
}
