import Distributed
import Foundation

extension Collection where Element: BinaryFloatingPoint {
    var mean: Element { isEmpty ? .nan : reduce(0, +) / Element(count) }
    var variance: Element {
        let centre = mean
        return map { ($0 - centre) * ($0 - centre) }.reduce(.zero, +) / Element(count - 1)
    }
}

struct Summary: Codable {
    var mean, deviation, median, p90: Double
    var modes: [Double]
}

distributed actor Samples {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var values: [Double] = []

    distributed func add(_ more: [Double]) { values += more.filter(\.isFinite) }

    private func percentile(_ p: Double) -> Double {
        let sorted = values.sorted()
        let rank = p / 100 * Double(sorted.count - 1)
        let (low, high) = (Int(floor(rank)), Int(ceil(rank)))
        return sorted[low] + (sorted[high] - sorted[low]) * rank.truncatingRemainder(dividingBy: 1)
    }

    distributed func summary() -> Summary {
        let counts = Dictionary(values.map { ($0, 1) }, uniquingKeysWith: +)
        let top = counts.values.max()
        return Summary(
            mean: values.mean, deviation: sqrt(values.variance), median: percentile(50),
            p90: percentile(90),
            modes: counts.filter { $0.value == top }.keys.sorted())
    }

    distributed func histogram(bins: Int) -> [String] {
        guard let low = values.min(), let high = values.max() else { return [] }
        let width = (high - low) / Double(bins)
        var counts = [Int](repeating: 0, count: bins)
        values.forEach { counts[min(bins - 1, Int(($0 - low) / width))] += 1 }
        return counts.enumerated().map {
            String(
                format: "%6.2f | %@", low + Double($0.offset) * width,
                String(repeating: "#", count: $0.element))
        }
    }

    distributed func moving(_ window: Int) -> [Float] {
        (0...values.count - window).map {
            Float((values[$0..<$0 + window].mean * 100).rounded() / 100)
        }
    }
}
