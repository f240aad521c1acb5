import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Movement: Codable { let sku: String; let day: Int; let units: Int }
struct Advice: Codable, Comparable {
    let sku: String, daysLeft: Int?, order: Int, trend: Double
    static func < (a: Advice, b: Advice) -> Bool { (a.daysLeft ?? .max, a.sku) < (b.daysLeft ?? .max, b.sku) }
}

extension Collection where Element: BinaryInteger {
    var mean: Double { isEmpty ? 0 : Double(reduce(0, +)) / Double(count) }
    var slope: Double {
        let middle = Double(count - 1) / 2, average = mean
        let (top, bottom) = enumerated().reduce((0.0, 0.0)) { sums, point in
            let x = Double(point.offset) - middle
            return (sums.0 + x * (Double(point.element) - average), sums.1 + x * x)
        }
        return bottom.isZero ? 0 : top / bottom
    }
}

distributed actor Warehouse {
    var movements: [Movement] = []

    distributed func record(_ new: [Movement]) -> [String: Int] {
        movements.append(contentsOf: new)
        return Dictionary(movements.lazy.map { ($0.sku, $0.units) }, uniquingKeysWith: +)
    }

    distributed func advise(window: ClosedRange<Int>, pack: Int) -> [Advice] {
        precondition(pack > 0, "a pack holds something")
        return Dictionary(grouping: movements, by: \.sku).map { sku, own in
            var sold = [Int](repeating: 0, count: window.count)
            for each in own where each.units < 0 && window.contains(each.day) { sold[each.day - window.lowerBound] -= each.units }
            let stock = own.reduce(0) { $0 + $1.units }
            let wanted = Int((sold.suffix(3).mean * 14).rounded(.up)) - stock
            return Advice(
                sku: sku, daysLeft: sold.mean > 0 ? Int(Double(stock) / sold.mean) : nil,
                order: max(0, (wanted + pack - 1) / pack * pack), trend: (sold.slope * 100).rounded() / 100)
        }.sorted()
    }
}
