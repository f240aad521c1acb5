protocol Listener: AnyObject { func hear(_ text: String) }

class Node: Listener {
    static weak var latest: Node?
    let name: String
    weak var parent: Node? { didSet { print(name, "has parent", parent?.name ?? "none") } }
    weak var listener: (any Listener)?
    var children: [Node] = []
    lazy var greet: () -> String = { [unowned self] in "I am " + name }
    init(_ name: String) { self.name = name; Node.latest = self }
    func hear(_ text: String) { print(name, "hears", text) }
    func later() -> () -> String {
        { [weak self] in
            guard let self else { return "gone" }
            return name
        }
    }
    deinit { print("deinit", name, parent?.name ?? "orphan", Node.latest?.name ?? "none") }
}

struct Weakly<T: AnyObject> { weak var value: T? }
final class Card { unowned let owner: Node; unowned var spare: Node?; init(_ o: Node) { owner = o } }

func forget(_ node: inout Node?) { node = nil }

func main() {
    var root: Node? = Node("root")
    let child = Node("child")
    root?.children.append(child)
    child.parent = root
    child.listener = root
    child.listener?.hear("hello")
    child.parent?.children.append(Node("second"))
    weak var watcher = root
    let ask = root!.later()
    let peek = { watcher?.name ?? "nobody" }
    let all = [Weakly(value: root), Weakly(value: child)]
    print(ask(), peek(), child.greet(), all.map { $0.value?.name }, isKnownUniquelyReferenced(&root!))
    root = nil
    print(ask(), peek(), all.map { $0.value?.name }, child.parent == nil, child.listener == nil, all[0])
    watcher = child
    print(peek())
    forget(&watcher)
    print(peek())
    let card = Card(child)
    card.spare = child
    unowned let same = card.owner
    print(card.owner.name, card.spare?.name ?? "-", same === child)
    weak var brief = Node("brief")
    print(brief == nil)
}
