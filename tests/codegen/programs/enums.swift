final class Node { let label: String; init(_ label: String) { self.label = label } }
struct Padded { var flag: Bool; var number: Int }

enum Mixed {
    case nothing, other
    case node(Node)
    case flags(Bool, Bool)
    case padded(Padded)
    case text(String)
}

enum Packed { case left(Node), right(Node), neither }

indirect enum Tree<Element> {
    case leaf
    case branch(Tree, Element, Tree)

    var elements: [Element] {
        guard case let .branch(left, element, right) = self else { return [] }
        return left.elements + [element] + right.elements
    }
}

func name(_ value: Mixed??) -> String {
    switch value {
    case nil: return "outer nil"
    case .some(nil): return "inner nil"
    case .some(.nothing), .some(.other): return "plain"
    case .some(.node(let node)): return node.label
    case .some(.flags(true, let second)): return "true and \(second)"
    case .some(.flags): return "false first"
    case .some(.padded(let padded)) where padded.flag: return "padded \(padded.number)"
    case .some(.padded): return "padded off"
    case .some(.text(var text)):
        text += "!"
        return text
    }
}

func label(_ value: Packed) -> String {
    switch value {
    case .left(let node), .right(let node): node.label
    case .neither: "neither"
    }
}

func grade(_ score: Int, _ name: String) -> String {
    var notes = ""
    switch (score, name) {
    case (100, _):
        notes += "perfect "
        fallthrough
    case (90..., _): notes += "high"
    case (_, "guest"): break
    case let (low, who) where low < 0: notes += "\(who) cheated"
    default: notes += "fine"
    }
    return notes
}

func main() {
    let all: [Mixed??] = [
        nil, .some(nil), Mixed.nothing, Mixed.other, Mixed.node(Node("n")),
        Mixed.flags(true, false), Mixed.flags(false, true), Mixed.text("text"),
        Mixed.padded(Padded(flag: true, number: -1)), Mixed.padded(Padded(flag: false, number: 1)),
    ]
    for each in all { print(name(each)) }
    for each in [Packed.left(Node("l")), .right(Node("r")), .neither] { print(label(each)) }
    let tree = Tree.branch(.branch(.leaf, "a", .leaf), "b", .branch(.leaf, "c", .leaf))
    print(tree.elements)
    let truths: [Bool???] = [nil, .some(nil), .some(.some(nil)), true, false]
    for each in truths { print(each as Any) }
    print(grade(100, "a"), grade(95, "a"), grade(1, "guest"), grade(-1, "bo"), grade(5, "c"))
    print(Mixed.flags(true, true), Mixed.text("t"), Mixed.other)
}
