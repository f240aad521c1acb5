// Values that a task, and the tasks that it makes, see for a while.

final class _TaskLocalBinding {
    let key: UInt
    /// The address of a value, in a box of its type that `owner` keeps.
    let value: _Pointer<UInt8>
    let owner: AnyObject
    let outer: _TaskLocalBinding?

    init(key: UInt, value: _Pointer<UInt8>, owner: AnyObject, outer: _TaskLocalBinding?) {
        self.key = key
        self.value = value
        self.owner = owner
        self.outer = outer
    }
}

final class _TaskLocalValue<Value> {
    var value: Value

    init(_ value: Value) { self.value = value }
}

/// Swift 6 makes this a macro, which declares the same names as a wrapper does.
@propertyWrapper
final class TaskLocal<Value: Sendable>: Sendable {
    let _default: Value

    init(wrappedValue defaultValue: Value) { _default = defaultValue }

    var wrappedValue: Value { self.get() }
    var projectedValue: TaskLocal<Value> { self }

    func get() -> Value {
        var following: _TaskLocalBinding? = _scheduler.current.locals
        while let binding = following {
            if Builtin.equal(binding.key, Builtin.identity(self)) {
                let value: _Pointer<Value> = Builtin.reinterpret(binding.value)
                return Builtin.load(value)
            }
            following = binding.outer
        }
        return _default
    }

    @discardableResult
    func withValue<R>(_ valueDuringOperation: Value, operation: () throws -> R) rethrows -> R {
        let outer: _TaskLocalBinding? = _bind(valueDuringOperation)
        defer { _scheduler.current.locals = outer }
        return try operation()
    }

    @discardableResult
    func withValue<R>(_ valueDuringOperation: Value, operation: () async throws -> R)
        async rethrows -> R
    {
        let outer: _TaskLocalBinding? = _bind(valueDuringOperation)
        defer { _scheduler.current.locals = outer }
        return try await operation()
    }

    /// Returns the bindings as they were.
    func _bind(_ value: Value) -> _TaskLocalBinding? {
        let box = _TaskLocalValue<Value>(value)
        let address: _Pointer<Value> = Builtin.address(&box.value)
        let outer: _TaskLocalBinding? = _scheduler.current.locals
        _scheduler.current.locals = _TaskLocalBinding(
            key: Builtin.identity(self), value: Builtin.reinterpret(address), owner: box,
            outer: outer)
        return outer
    }
}
