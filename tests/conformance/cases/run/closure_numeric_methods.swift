import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

typealias Curve = (Double) -> Double
enum SolverError: Error { case sameSign(Double, Double), unknown(String) }

func derivative(of f: @escaping Curve, step h: Double = 1e-6) -> Curve { { x in (f(x + h) - f(x - h)) / (2 * h) } }

func integral(of f: Curve, over range: ClosedRange<Double>, pieces: Int = 100) -> Double {
    let width = (range.upperBound - range.lowerBound) / Double(pieces)
    var sum = (f(range.lowerBound) + f(range.upperBound)) / 2
    for index in 1..<pieces { sum += f(range.lowerBound + Double(index) * width) }
    return sum * width
}

func root(in range: ClosedRange<Double>, of f: (Double) throws -> Double, onStep: ((Int) -> Void)? = nil) throws -> Double {
    var low = range.lowerBound, high = range.upperBound
    var middle: Double { (low + high) / 2 }
    let first = try f(low), last = try f(high)
    guard first.sign != last.sign else { throw SolverError.sameSign(first, last) }
    var steps = 0 { didSet { onStep?(steps) } }
    while high - low > 1e-9 {
        if try f(middle).sign == first.sign { low = middle } else { high = middle }
        steps += 1
    }
    return middle
}

distributed actor Solver {
    private func curve(_ names: [String]) throws -> Curve {
        let known: [String: Curve] = ["sin": sin, "exp": exp, "square": { $0 * $0 }, "less2": { $0 - 2 }]
        return try names.reduce({ $0 }) { inner, name in
            guard let outer = known[name] else { throw SolverError.unknown(name) }
            return { outer(inner($0)) }
        }
    }

    distributed func study(_ names: [String], over range: ClosedRange<Double>) throws -> [String] {
        let f = try curve(names)
        var steps = 0
        let zero = try root(in: range, of: f) { steps = $0 }
        return [zero, derivative(of: f)(zero), integral(of: f, over: range), Double(steps)].map { String(format: "%.5g", $0) }
    }
}
