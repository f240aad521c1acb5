import Distributed
import Foundation

struct Histogram: Codable {
    let bounds: [Double]
    private(set) var counts: [UInt]
    private(set) var sum = 0.0
    init(bounds: [Double]) {
        self.bounds = bounds
        counts = .init(repeating: 0, count: bounds.count + 1)
    }
    mutating func observe(_ value: Double) {
        counts[bounds.firstIndex { value <= $0 } ?? bounds.count] += 1
        sum += value
    }
    var cumulative: [UInt] { counts.reduce(into: []) { $0.append(($0.last ?? 0) + $1) } }
}

struct Series: Hashable {
    let name: String
    let labels: [String: String]
}

distributed actor Metrics {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var histograms: [Series: Histogram] = [:]

    distributed func observe(_ name: String, _ labels: [String: String], _ values: [Double]) {
        let fresh = Histogram(bounds: (0..<3).map { 0.001 * exp2(Double($0 * 4)) })
        values.forEach {
            histograms[Series(name: name, labels: labels), default: fresh].observe($0)
        }
    }

    distributed func scrape() -> String {
        var output = ""
        for (series, histogram) in histograms.sorted(by: { $0.key.name < $1.key.name }) {
            let labels = series.labels.sorted(by: <).map { "\($0)=\(String(reflecting: $1))" }
            for (bound, count) in zip(histogram.bounds + [.infinity], histogram.cumulative) {
                print(
                    series.name + "{" + (labels + ["le=\(bound)"]).joined(separator: ",") + "}",
                    count, to: &output)
            }
            output.write(String(format: "%@_sum %g\n", series.name, histogram.sum))
        }
        return output
    }

    distributed func bytes(_ count: UInt64) -> String {
        let units = ["B", "KiB", "MiB", "GiB"]
        let power = min(units.count - 1, count == 0 ? 0 : Int(log2(Double(count))) / 10)
        let formatter = NumberFormatter()
        formatter.maximumFractionDigits = 1
        formatter.minimumIntegerDigits = 1
        return
            (formatter.string(from: NSNumber(value: Double(count) / Double(1 << (10 * power))))
            ?? "") + " " + units[power]
    }
}
