import Distributed
import Foundation

struct Reading: Codable {
    let sensor: String
    let time: Date
    let celsius: Float
}

struct Windows<Base: Collection>: Sequence, IteratorProtocol {
    var rest: Base.SubSequence
    let size: Int
    mutating func next() -> Base.SubSequence? {
        guard rest.count >= size else { return nil }
        defer { rest = rest.dropFirst() }
        return rest.prefix(size)
    }
}

extension Collection {
    func windows(of size: Int) -> Windows<Self> { Windows(rest: self[...], size: size) }
}

distributed actor Telemetry {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var readings: [Reading] = []

    distributed func add(_ values: [Float], every seconds: Double) {
        let times = stride(
            from: Date(timeIntervalSince1970: 1_700_000_000), to: .distantFuture, by: seconds)
        readings += zip(times, values).map { Reading(sensor: "s1", time: $0, celsius: $1) }
    }

    distributed func smoothed() -> [Float] {
        readings.map(\.celsius).windows(of: 3).map { $0.sorted()[1] }
    }

    distributed func hourlyPeaks() -> [String] {
        let buckets = Dictionary(grouping: readings) {
            Date(
                timeIntervalSince1970: ($0.time.timeIntervalSince1970 / 3600).rounded(.down) * 3600)
        }
        return buckets.keys.sorted().map { hour in
            let peak = Measurement(
                value: Double(buckets[hour]!.map(\.celsius).max()!), unit: UnitTemperature.celsius)
            return
                "\(hour.ISO8601Format()) \(String(format: "%.1f", peak.converted(to: .fahrenheit).value))"
        }
    }

    distributed func trend() -> Double {
        let points = readings.enumerated().map { (x: Double($0), y: Double($1.celsius)) }
        let n = Double(points.count)
        let sums = points.reduce((x: 0.0, y: 0.0, xy: 0.0, xx: 0.0)) {
            ($0.x + $1.x, $0.y + $1.y, $0.xy + $1.x * $1.y, $0.xx + $1.x * $1.x)
        }
        return (n * sums.xy - sums.x * sums.y) / (n * sums.xx - sums.x * sums.x)
    }
}
