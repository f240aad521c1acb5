import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@propertyWrapper struct Clamped<Value: Comparable> {
    private var value: Value
    let range: ClosedRange<Value>
    private(set) var projectedValue = 0
    init(wrappedValue: Value, _ range: ClosedRange<Value>) { self.range = range; value = min(max(wrappedValue, range.lowerBound), range.upperBound) }
    var wrappedValue: Value {
        get { value }
        set { if !range.contains(newValue) { projectedValue += 1 }; value = min(max(newValue, range.lowerBound), range.upperBound) }
    }
}

func memoize<In: Hashable, Out>(_ body: @escaping ((In) -> Out, In) -> Out) -> (In) -> Out {
    var cache: [In: Out] = [:]
    func call(_ input: In) -> Out {
        if let known = cache[input] { return known }
        let value = body(call, input)
        cache[input] = value
        return value
    }
    return call
}

func curry<A, B, C>(_ f: @escaping (A, B) -> C) -> (A) -> (B) -> C { { a in { f(a, $0) } } }
struct Cell: Hashable { let row, column: Int }
struct Options { @Clamped(1...40) var depth = 10; var label = "" { willSet { print("label '\(label)' -> '\(newValue)'") } } }

distributed actor Tables {
    var options = Options() { didSet { changes += 1 } }
    var changes = 0

    distributed func configure(depth: Int, label: String) -> [Int] {
        options.depth = depth
        options[keyPath: \.label] += label
        return [options.depth, options.$depth, changes]
    }

    distributed func paths() -> [Int] {
        var calls = 0
        let count = memoize { (again: (Cell) -> Int, cell: Cell) -> Int in
            calls += 1
            return cell.row == 0 || cell.column == 0 ? 1 : again(Cell(row: cell.row - 1, column: cell.column)) &+ again(Cell(row: cell.row, column: cell.column - 1))
        }
        return [count(Cell(row: options.depth, column: options.depth)), calls]
    }

    distributed func table(_ size: Int) -> [String] {
        let operations: KeyValuePairs<String, (Int, Int) -> Int> = ["+": (+), "*": (*), "max": max]
        return operations.map { name, operation in
            name + " " + (1...size).map(curry(operation)(3)).map(String.init).joined(separator: ",")
        }
    }
}
