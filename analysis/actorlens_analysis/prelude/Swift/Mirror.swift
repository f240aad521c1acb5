// Looking at the parts of any value, and printing them as a tree.

protocol CustomReflectable {
    var customMirror: Mirror { get }
}

struct Mirror: CustomStringConvertible {
    typealias Child = (label: String?, value: Any)
    typealias Children = AnyCollection<Child>

    enum DisplayStyle: Sendable {
        case `struct`, `class`, `enum`, tuple, optional, collection, dictionary, set
    }

    let subjectType: Any.Type
    let _children: [Child]
    let displayStyle: DisplayStyle?

    init(_type type: Any.Type, _ children: [Child], _ style: DisplayStyle?) {
        subjectType = type
        _children = children
        displayStyle = style
    }

    init(reflecting subject: Any) { self = _mirror(of: subject) }

    init<Subject>(
        _ subject: Subject, children: KeyValuePairs<String, Any>, displayStyle: DisplayStyle? = nil
    ) {
        var all: [Child] = []
        for pair in children { all.append((pair.key, pair.value)) }
        self.init(_type: Subject.self, all, displayStyle)
    }

    init<Subject, C: Collection>(
        _ subject: Subject, unlabeledChildren: C, displayStyle: DisplayStyle? = nil
    ) {
        var all: [Child] = []
        for value in unlabeledChildren { all.append((nil, value)) }
        self.init(_type: Subject.self, all, displayStyle)
    }

    var children: Children { AnyCollection<Child>(_children) }
    var description: String { "Mirror for " + _describe(subjectType, debug: false) }
}

struct _Opener: _ChildVisitor {
    var mirror: Mirror?

    mutating func visit<Child>(_ child: Child, label: String) { mirror = _mirror(of: child) }
}

struct _ChildCollector: _ChildVisitor {
    var children: [Mirror.Child]

    mutating func visit<Child>(_ child: Child, label: String) {
        children.append((label.isEmpty ? "." + children.count.description : label, child))
    }
}

/// As in `_describe`, every test is on `T` alone, and the numbers are those of `Builtin.kind`.
func _mirror<T>(of value: T) -> Mirror {
    if Builtin.equal(Builtin.kind(T.self), 4) {
        var opener = _Opener(mirror: nil)
        Builtin.visitChildren(value, &opener)
        return opener.mirror!
    }
    if T.self is any CustomReflectable.Type {
        return (value as! any CustomReflectable).customMirror
    }
    if T.self is any _CodingPrimitive.Type || T.self is any _PrimitiveFloat.Type
        || T.self is Unicode.Scalar.Type || Builtin.lessOrEqual(5, Builtin.kind(T.self))
    {
        return Mirror(_type: T.self, [], nil)
    }
    if Builtin.equal(Builtin.kind(T.self), 3) {
        let isDerived: Bool = Builtin.hasSuperclass(T.self) || type(of: value) != T.self
        if isDerived { _unsupported("reflecting on an object of a subclass") }
    }
    var collector = _ChildCollector(children: [])
    Builtin.visitChildren(value, &collector)
    var children: [Mirror.Child] = collector.children
    if Builtin.equal(Builtin.kind(T.self), 1) {
        if children.count > 1 || children.contains(where: { $0.label != ".0" }) {
            let text: String = _children(of: value, debug: true).parenthesized
            children = [(nil, _Payload(description: text, children: children))]
        }
        if !children.isEmpty { children[0].label = Builtin.caseName(value) }
    }
    let styles: [Mirror.DisplayStyle] = [.struct, .enum, .tuple, .class]
    return Mirror(_type: T.self, children, styles[Builtin.kind(T.self)])
}

/// Stands for the tuple of a case's associated values.
struct _Payload: CustomReflectable, CustomStringConvertible {
    let description: String
    let children: [Mirror.Child]

    var customMirror: Mirror { Mirror(_type: _Payload.self, children, .tuple) }
}

extension Optional: CustomReflectable {
    var customMirror: Mirror {
        guard let value = self else { return Mirror(self, children: [:], displayStyle: .optional) }
        return Mirror(self, children: ["some": value], displayStyle: .optional)
    }
}

extension Array: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension ArraySlice: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension Set: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .set) }
}

extension Dictionary: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .dictionary) }
}

extension Character: CustomReflectable {
    var customMirror: Mirror { Mirror(self, children: [:]) }
}

extension Substring: CustomReflectable {
    var customMirror: Mirror { _mirror(of: _string) }
}

/// An object gets a number, and its parts are shown only the first time.
struct _Dump {
    var text: String
    var objects: [UInt]

    static func summary(_ value: Any, _ mirror: Mirror) -> String {
        let count: Int = mirror._children.count
        let plural: String = count == 1 ? "" : "s"
        switch mirror.displayStyle {
        case .tuple?: return "(\(count) element\(plural))"
        case .collection?: return "\(count) element\(plural)"
        case .dictionary?: return "\(count) key/value pair\(plural)"
        case .set?: return "\(count) member\(plural)"
        case .optional?: return _describe(value, debug: true)
        default: break
        }
        if value is any CustomStringConvertible || value is any CustomDebugStringConvertible {
            return _describe(value, debug: true)
        }
        let name: String = _describe(mirror.subjectType, debug: true)
        if mirror.displayStyle != .enum {
            let isOpaque: Bool = mirror.displayStyle == nil && !(value is any CustomReflectable)
            return isOpaque ? _describe(value, debug: true) : name
        }
        return mirror._children.first.map { name + "." + $0.label! }
            ?? _describe(value, debug: true)
    }

    mutating func add(_ value: Any, name: String?, indent: Int, depth: Int) {
        let mirror = Mirror(reflecting: value)
        text += String(repeating: " ", count: indent)
        text += mirror._children.isEmpty ? "- " : depth > 0 ? "▿ " : "▹ "
        text += (name.map { $0 + ": " } ?? "") + _Dump.summary(value, mirror)
        var finder = _AddressFinder(address: nil)
        Builtin.visitChildren(value, &finder)
        var isNew: Bool = true
        if let address = finder.address {
            isNew = !objects.contains(address)
            if isNew { objects.append(address) }
            text += " #" + objects.firstIndex(of: address)!.description
        }
        text += "\n"
        guard isNew && depth > 0 else { return }
        for child in mirror._children {
            add(child.value, name: child.label, indent: indent + 2, depth: depth - 1)
        }
    }
}

struct _AddressFinder: _ChildVisitor {
    var address: UInt?

    mutating func visit<Child>(_ child: Child, label: String) {
        if Builtin.equal(Builtin.kind(Child.self), 3) { address = Builtin.identity(child) }
    }
}

@discardableResult
func dump<T, Target: TextOutputStream>(
    _ value: T, to target: inout Target, name: String? = nil, indent: Int = 0,
    maxDepth: Int = Int.max
) -> T {
    var tree = _Dump(text: String(), objects: [])
    tree.add(value, name: name, indent: indent, depth: maxDepth)
    target.write(tree.text)
    return value
}

@discardableResult
func dump<T>(_ value: T, name: String? = nil, indent: Int = 0, maxDepth: Int = Int.max) -> T {
    var text = String()
    dump(value, to: &text, name: name, indent: indent, maxDepth: maxDepth)
    _write(text)
    return value
}
