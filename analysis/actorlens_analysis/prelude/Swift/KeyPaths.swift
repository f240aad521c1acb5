// A key path holds its getter and setter as closures, and its components as text to be compared.

struct _Route: Hashable {
    let components: String
    /// Swift names only stored properties when it describes a path.
    let isStored: Bool
    let indices: [AnyHashable]

    func followed(by other: _Route) -> _Route {
        _Route(
            components: components + other.components, isStored: isStored && other.isStored,
            indices: indices + other.indices)
    }
}

class AnyKeyPath: Hashable, CustomDebugStringConvertible {
    final let _route: _Route

    init(_route: _Route) { self._route = _route }

    class var rootType: Any.Type { Never.self }
    class var valueType: Any.Type { Never.self }

    func _value(inAny root: Any) -> Any? { nil }

    var debugDescription: String {
        guard _route.isStored else { _unsupported("the description of a computed key path") }
        let components: String = _route.components.isEmpty ? ".self" : _route.components
        return "\\" + String(describing: Self.rootType) + components
    }

    static func == (lhs: AnyKeyPath, rhs: AnyKeyPath) -> Bool {
        lhs._route == rhs._route && type(of: lhs).rootType == type(of: rhs).rootType
    }

    final func hash(into hasher: inout Hasher) { hasher.combine(_route) }
}

class PartialKeyPath<Root>: AnyKeyPath {
    override class var rootType: Any.Type { Root.self }

    func _value(in root: Root) -> Any { root }

    override func _value(inAny root: Any) -> Any? {
        guard let typed = root as? Root else { return nil }
        return .some(_value(in: typed))
    }
}

class KeyPath<Root, Value>: PartialKeyPath<Root> {
    final let _read: (Root) -> Value

    init(_route: _Route, read: @escaping (Root) -> Value) {
        _read = read
        super.init(_route: _route)
    }

    override class var valueType: Any.Type { Value.self }

    override func _value(in root: Root) -> Any { _read(root) }

    final func appending<Next>(path: KeyPath<Value, Next>) -> KeyPath<Root, Next> {
        KeyPath<Root, Next>(_route: _route.followed(by: path._route), read: _reading(path))
    }

    final func appending<Next>(
        path: ReferenceWritableKeyPath<Value, Next>
    ) -> ReferenceWritableKeyPath<Root, Next> {
        ReferenceWritableKeyPath<Root, Next>(
            _route: _route.followed(by: path._route), read: _reading(path),
            writeThrough: { path._writeThrough(self._read($0), $1) })
    }

    final func _reading<Next>(_ path: KeyPath<Value, Next>) -> (Root) -> Next {
        { path._read(self._read($0)) }
    }
}

class WritableKeyPath<Root, Value>: KeyPath<Root, Value> {
    final let _write: (inout Root, Value) -> Void

    init(_route: _Route, read: @escaping (Root) -> Value, write: @escaping (inout Root, Value) -> Void) {
        _write = write
        super.init(_route: _route, read: read)
    }

    final func appending<Next>(path: WritableKeyPath<Value, Next>) -> WritableKeyPath<Root, Next> {
        WritableKeyPath<Root, Next>(
            _route: _route.followed(by: path._route), read: _reading(path),
            write: { root, new in root[keyPath: self][keyPath: path] = new })
    }
}

class ReferenceWritableKeyPath<Root, Value>: WritableKeyPath<Root, Value> {
    final let _writeThrough: (Root, Value) -> Void

    init(_route: _Route, read: @escaping (Root) -> Value, writeThrough: @escaping (Root, Value) -> Void) {
        _writeThrough = writeThrough
        super.init(_route: _route, read: read, write: { root, new in writeThrough(root, new) })
    }

    final func appending<Next>(
        path: WritableKeyPath<Value, Next>
    ) -> ReferenceWritableKeyPath<Root, Next> {
        ReferenceWritableKeyPath<Root, Next>(
            _route: _route.followed(by: path._route), read: _reading(path),
            writeThrough: { root, new in root[keyPath: self][keyPath: path] = new })
    }
}

func _keyPath<Root, Value>(
    _ components: String, _ isStored: Bool, _ indices: [AnyHashable],
    _ read: @escaping (Root) -> Value
) -> KeyPath<Root, Value> {
    KeyPath(_route: _Route(components: components, isStored: isStored, indices: indices), read: read)
}

func _writableKeyPath<Root, Value>(
    _ components: String, _ isStored: Bool, _ indices: [AnyHashable],
    _ read: @escaping (Root) -> Value, _ write: @escaping (inout Root, Value) -> Void
) -> WritableKeyPath<Root, Value> {
    let route = _Route(components: components, isStored: isStored, indices: indices)
    return WritableKeyPath(_route: route, read: read, write: write)
}

func _referenceKeyPath<Root, Value>(
    _ components: String, _ isStored: Bool, _ indices: [AnyHashable],
    _ read: @escaping (Root) -> Value, _ write: @escaping (Root, Value) -> Void
) -> ReferenceWritableKeyPath<Root, Value> {
    let route = _Route(components: components, isStored: isStored, indices: indices)
    return ReferenceWritableKeyPath(_route: route, read: read, writeThrough: write)
}

/// Every type conforms. `value[keyPath: path]` is the subscript labelled with the path's class.
@_marker protocol _KeyPathRoot {}

extension _KeyPathRoot {
    subscript(AnyKeyPath path: AnyKeyPath) -> Any? { path._value(inAny: self) }
    subscript(PartialKeyPath path: PartialKeyPath<Self>) -> Any { path._value(in: self) }
    subscript<Value>(KeyPath path: KeyPath<Self, Value>) -> Value { path._read(self) }

    subscript<Value>(WritableKeyPath path: WritableKeyPath<Self, Value>) -> Value {
        get { path._read(self) }
        set { path._write(&self, newValue) }
    }

    subscript<Value>(ReferenceWritableKeyPath path: ReferenceWritableKeyPath<Self, Value>) -> Value {
        get { path._read(self) }
        nonmutating set { path._writeThrough(self, newValue) }
    }
}
