import Distributed

protocol Visitor {
    associatedtype Result
    func visit(_ node: Number) -> Result
    func visit(_ node: Binary) -> Result
}

class Node {
    func accept<V: Visitor>(_ visitor: V) -> V.Result { preconditionFailure("abstract") }
    static func + (a: Node, b: Node) -> Node { Sum(a, b) }
    static func * (a: Node, b: Node) -> Node { Product(a, b) }
}

final class Number: Node, ExpressibleByIntegerLiteral {
    let value: Int
    init(integerLiteral value: Int) { self.value = value }
    override func accept<V>(_ visitor: V) -> V.Result where V: Visitor { visitor.visit(self) }
}

class Binary: Node {
    let left: Node, right: Node
    class var symbol: Character { "?" }
    var operation: (Int, Int) -> Int { { _, _ in 0 } }
    required init(_ left: Node, _ right: Node) { (self.left, self.right) = (left, right) }
    func swapped() -> Self { Self(right, left) }
    override func accept<V: Visitor>(_ visitor: V) -> V.Result { visitor.visit(self) }
}

final class Sum: Binary {
    override class var symbol: Character { "+" }
    override var operation: (Int, Int) -> Int { (+) }
}

final class Product: Binary {
    override static var symbol: Character { "*" }
    override var operation: (Int, Int) -> Int { (*) }
}

struct Evaluator: Visitor {
    func visit(_ node: Number) -> Int { node.value }
    func visit(_ node: Binary) -> Int { node.operation(node.left.accept(self), node.right.accept(self)) }
}

struct Printer: Visitor {
    func visit(_ node: Number) -> String { String(node.value) }
    func visit(_ node: Binary) -> String {
        "(\(node.left.accept(self)) \(type(of: node).symbol) \(node.right.accept(self)))"
    }
}

distributed actor Algebra {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func run() -> [String] {
        let two: Number = 2, three: Number = 3
        var tree = (two + three) * Number(integerLiteral: 4)
        switch tree {
        case is Sum: break
        case let product as Product: tree = product.swapped()
        default: break
        }
        let visitors: [any Visitor] = [Evaluator(), Printer()]
        return visitors.map { "\(tree.accept($0))" }
    }
}
