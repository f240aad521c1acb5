import Distributed

struct Rect { var x = 0, y = 0, width = 0, height = 0
    func contains(x px: Int, y py: Int) -> Bool { (x..<x + width).contains(px) && (y..<y + height).contains(py) }
}

class Responder {
    var next: Responder? { nil }
    func handleTap() -> String { next?.handleTap() ?? "unhandled" }
}

class View: Responder, CustomStringConvertible {
    var frame: Rect { didSet { superview?.needsLayout = true } }
    var needsLayout = false
    private(set) weak var superview: View?
    private(set) var subviews: [View] = []
    override var next: Responder? { superview }
    var description: String { "\(type(of: self))(\(frame.x),\(frame.y))" }

    required init(frame: Rect = Rect()) { self.frame = frame }

    func add(_ views: View...) {
        for view in views { view.superview = self; subviews.append(view) }
    }
    func layoutSubviews() { subviews.forEach { $0.layoutSubviews() } }
    func hitTest(x: Int, y: Int) -> View? {
        guard frame.contains(x: x, y: y) else { return nil }
        return subviews.reversed().lazy.compactMap { $0.hitTest(x: x, y: y) }.first ?? self
    }
    func descendants<T: View>(of type: T.Type) -> [T] {
        subviews.flatMap { [$0 as? T].compactMap { $0 } + $0.descendants(of: type) }
    }
}

class Label: View { var text = "" }

final class Button: Label {
    var action: ((Button) -> String)?
    convenience init(title: String, action: @escaping (Button) -> String) {
        self.init(frame: Rect(width: 10, height: 5))
        text = title
        self.action = action
    }
    override func handleTap() -> String { action?(self) ?? super.handleTap() }
}

final class Row: View {
    override func layoutSubviews() {
        var x = frame.x
        for view in subviews { view.frame.x = x; x += view.frame.width }
        super.layoutSubviews()
    }
    override func handleTap() -> String { "row, then " + super.handleTap() }
}

distributed actor Window {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    lazy var root: Row = {
        let row = Row(frame: Rect(width: 50, height: 10))
        row.add(Label(frame: Rect(width: 10, height: 5)), Button(title: "OK") { "pressed \($0.text)" })
        return row
    }()

    distributed func layout() -> String {
        root.layoutSubviews()
        return "\(root.descendants(of: Label.self)) \(root.needsLayout)"
    }

    distributed func tap(x: Int, y: Int) -> String? { root.hitTest(x: x, y: y)?.handleTap() }
}
