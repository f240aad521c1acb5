import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Time: Codable, Strideable, Hashable, LosslessStringConvertible {
    let minutes: Int
    init(minutes: Int) { self.minutes = minutes }
    init?(_ text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false).compactMap { Int($0) }
        guard parts.count == 2, 0..<24 ~= parts[0], (0..<60).contains(parts[1]) else { return nil }
        minutes = parts[0] * 60 + parts[1]
    }
    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let time = Time(try container.decode(String.self)) else { throw DecodingError.dataCorruptedError(in: container, debugDescription: "no time") }
        self = time
    }
    func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
    var description: String {
        let (hours, rest) = minutes.quotientAndRemainder(dividingBy: 60)
        return String(format: "%02d:%02d", hours, rest)
    }
    func distance(to other: Time) -> Int { other.minutes - minutes }
    func advanced(by n: Int) -> Time { Time(minutes: minutes + n) }
}

struct Leg: Codable { let from, to: String; let leaves, arrives: Time }

distributed actor Timetable {
    var legs: [Leg] = []

    distributed func add(stops: [String], first: Time, last: Time, every: Int, takes: Int) -> Int {
        for start in stride(from: first, through: last, by: every) {
            legs += zip(stops, stops.dropFirst()).enumerated().map { index, pair in
                Leg(from: pair.0, to: pair.1, leaves: start.advanced(by: index * takes), arrives: start.advanced(by: (index + 1) * takes))
            }
        }
        legs.sort { ($0.leaves, $0.from) < ($1.leaves, $1.from) }
        return legs.count
    }

    distributed func journey(from: String, to: String, after: Time) -> [Leg] {
        var best: [String: (at: Time, by: Leg?)] = [from: (after, nil)]
        for leg in legs.drop(while: { $0.leaves < after }) {
            guard let ready = best[leg.from]?.at, ready <= leg.leaves, best[leg.to].map({ leg.arrives < $0.at }) ?? true else { continue }
            best[leg.to] = (leg.arrives, leg)
        }
        guard let last = best[to]?.by else { return [] }
        return sequence(first: last) { best[$0.from]?.by }.reversed()
    }

    distributed func board(_ stop: String) -> String {
        let hours = Dictionary(grouping: legs.lazy.filter { $0.from == stop }.map(\.leaves)) { $0.minutes / 60 }
        return hours
            .sorted { $0.key < $1.key }
            .map { "\(String($0).padding(toLength: 3, withPad: " ", startingAt: 0))| \($1.map { $0.description.suffix(2) }.joined(separator: " "))" }
            .joined(separator: "\n")
    }

    distributed func quiet(from: Time, to: Time) -> [Time] { (from...to).filter { time in !legs.contains { ($0.leaves..<$0.arrives).contains(time) } } }
}
