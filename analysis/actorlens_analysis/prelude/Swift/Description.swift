// Turning any value into text, exactly as Swift does.

protocol CustomStringConvertible {
    var description: String { get }
}

protocol CustomDebugStringConvertible {
    var debugDescription: String { get }
}

protocol LosslessStringConvertible: CustomStringConvertible {
    init?(_ description: String)
}

protocol TextOutputStream {
    mutating func write(_ string: String)
}

protocol TextOutputStreamable {
    func write<Target: TextOutputStream>(to target: inout Target)
}

extension String {
    init<Subject>(describing subject: Subject) { self = _describe(subject, debug: false) }
    init<Subject>(reflecting subject: Subject) { self = _describe(subject, debug: true) }
    init<T: LosslessStringConvertible>(_ value: T) { self = value.description }
}

/// Every test here is on `T` alone, so an instance keeps one branch. The numbers are those of
/// `Builtin.kind`. Optionals and existentials come first because a cast would look inside them.
func _describe<T>(_ value: T, debug: Bool) -> String {
    if Builtin.equal(Builtin.kind(T.self), 4) {
        return _children(of: value, debug: debug).text
    }
    if Builtin.equal(Builtin.kind(T.self), 7) {
        let wrapped: _ChildList = _children(of: value, debug: true)
        return wrapped.count == 0 ? "nil" : "Optional(" + wrapped.text + ")"
    }
    if T.self is any TextOutputStreamable.Type {
        let streamable = value as! any TextOutputStreamable
        if !debug || !(value is any CustomStringConvertible) { return streamable._written }
    }
    if let plain = value as? any CustomStringConvertible {
        if let detailed = value as? any CustomDebugStringConvertible {
            if debug { return detailed.debugDescription }
        }
        return plain.description
    }
    if let detailed = value as? any CustomDebugStringConvertible {
        return detailed.debugDescription
    }
    if Builtin.equal(Builtin.kind(T.self), 3) { return Builtin.typeName(T.self, qualified: true) }
    if Builtin.equal(Builtin.kind(T.self), 6) { return "(Function)" }
    if Builtin.equal(Builtin.kind(T.self), 5) {
        return Builtin.instanceName(value, qualified: debug)
    }
    let children: _ChildList = _children(of: value, debug: true)
    if Builtin.equal(Builtin.kind(T.self), 2) { return children.parenthesized }
    if Builtin.equal(Builtin.kind(T.self), 1) {
        let name: String = Builtin.caseName(value) + children.asPayload
        return debug ? Builtin.typeName(T.self, qualified: true) + "." + name : name
    }
    return Builtin.typeName(T.self, qualified: debug) + children.parenthesized
}

extension TextOutputStreamable {
    var _written: String {
        var text = String()
        write(to: &text)
        return text
    }
}

func _children<T>(of value: T, debug: Bool) -> _ChildList {
    var list = _ChildList(debug: debug, text: String(), count: 0, isBareTuple: false)
    Builtin.visitChildren(value, &list)
    return list
}

struct _ChildList: _ChildVisitor {
    let debug: Bool
    var text: String
    var count: Int
    /// There is one child, a tuple without a label.
    var isBareTuple: Bool

    mutating func visit<Child>(_ child: Child, label: String) {
        let isTuple: Bool = Builtin.equal(Builtin.kind(Child.self), 2)
        add(_describe(child, debug: debug), label: label, isTuple: isTuple)
    }

    mutating func add(_ description: String, label: String, isTuple: Bool) {
        isBareTuple = isTuple && count == 0 && label.isEmpty
        if count > 0 { text._append(", ") }
        if !label.isEmpty { text._append(label + ": ") }
        text._append(description)
        count += 1
    }

    var parenthesized: String { "(" + text + ")" }
    var asPayload: String { count == 0 || isBareTuple ? text : parenthesized }
}

extension Sequence {
    var _listed: String {
        var text: String = "["
        var isFirst: Bool = true
        for element in self {
            if !isFirst { text._append(", ") }
            text._append(_describe(element, debug: true))
            isFirst = false
        }
        text._append("]")
        return text
    }
}
