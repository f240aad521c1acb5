import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct IntervalMap<Bound: Comparable, Value: Equatable> {
    private(set) var entries: [(range: Range<Bound>, value: Value)] = []

    subscript(point: Bound) -> Value? { entries.first { $0.range ~= point }?.value }

    mutating func assign(_ value: Value?, to range: Range<Bound>) {
        var kept = entries.flatMap { old -> [(range: Range<Bound>, value: Value)] in
            guard old.range.overlaps(range) else { return [old] }
            var pieces: [Range<Bound>] = []
            if old.range.lowerBound < range.lowerBound { pieces.append(old.range.lowerBound..<range.lowerBound) }
            if range.upperBound < old.range.upperBound { pieces.append(range.upperBound..<old.range.upperBound) }
            return pieces.map { ($0, old.value) }
        }
        if let value { kept.append((range, value)) }
        entries = kept.sorted { $0.range.lowerBound < $1.range.lowerBound }.reduce(into: []) { joined, next in
            if let last = joined.last, last.value == next.value, last.range.upperBound == next.range.lowerBound {
                joined[joined.count - 1].range = last.range.lowerBound..<next.range.upperBound
            } else {
                joined.append(next)
            }
        }
    }
}

extension IntervalMap: CustomStringConvertible where Bound: CustomStringConvertible {
    var description: String { entries.map { "\($0.range): \($0.value)" }.joined(separator: ", ") }
}
extension IntervalMap where Bound: AdditiveArithmetic {
    var covered: Bound { entries.reduce(.zero) { $0 + ($1.range.upperBound - $1.range.lowerBound) } }
}

struct Claim<Bound: Comparable & Codable>: Codable { let span: Range<Bound>; let owner: String? }

distributed actor Bookings {
    distributed func replay<B: Comparable & Codable & AdditiveArithmetic & CustomStringConvertible & Sendable>(_ claims: [Claim<B>], probe: B) -> B {
        var map = IntervalMap<B, String>()
        for claim in claims { map.assign(claim.owner, to: claim.span) }
        print(map, map[probe] ?? "free")
        return map.covered
    }
}
