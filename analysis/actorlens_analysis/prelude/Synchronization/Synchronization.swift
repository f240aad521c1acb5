// Mutexes and atomics. Synchronous code is never interrupted, so they only have to hold a value.

final class _Shared<Value> {
    var value: Value
    var isLocked: Bool = false

    init(_ value: Value) { self.value = value }
}

struct Mutex<Value>: Sendable {
    let _shared: _Shared<Value>

    init(_ initialValue: Value) { _shared = _Shared<Value>(initialValue) }

    func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        if _shared.isLocked { _trap("deadlock: the mutex is already held") }
        _shared.isLocked = true
        defer { _shared.isLocked = false }
        return try body(&_shared.value)
    }

    func withLockIfAvailable<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result? {
        _shared.isLocked ? .none : .some(try withLock(body))
    }
}

struct AtomicLoadOrdering: Sendable {
    let _unused: () = ()

    init() {}

    static var relaxed: Self { Self() }
    static var acquiring: Self { Self() }
    static var sequentiallyConsistent: Self { Self() }
}

struct AtomicStoreOrdering: Sendable {
    let _unused: () = ()

    init() {}

    static var relaxed: Self { Self() }
    static var releasing: Self { Self() }
    static var sequentiallyConsistent: Self { Self() }
}

struct AtomicUpdateOrdering: Sendable {
    let _unused: () = ()

    init() {}

    static var relaxed: Self { Self() }
    static var acquiring: Self { Self() }
    static var releasing: Self { Self() }
    static var acquiringAndReleasing: Self { Self() }
    static var sequentiallyConsistent: Self { Self() }
}

struct Atomic<Value>: Sendable {
    let _shared: _Shared<Value>

    init(_ initialValue: Value) { _shared = _Shared<Value>(initialValue) }

    func load(ordering: AtomicLoadOrdering) -> Value { _shared.value }
    func store(_ desired: Value, ordering: AtomicStoreOrdering) { _shared.value = desired }

    func exchange(_ desired: Value, ordering: AtomicUpdateOrdering) -> Value {
        _update(to: desired).oldValue
    }

    func _update(to new: Value) -> (oldValue: Value, newValue: Value) {
        let old: Value = _shared.value
        _shared.value = new
        return (old, new)
    }
}

extension Atomic where Value: Equatable {
    func compareExchange(expected: Value, desired: Value, ordering: AtomicUpdateOrdering)
        -> (exchanged: Bool, original: Value)
    {
        let old: Value = _shared.value
        if old == expected { _shared.value = desired }
        return (old == expected, old)
    }
}

extension Atomic where Value: FixedWidthInteger {
    @discardableResult
    func add(_ operand: Value, ordering: AtomicUpdateOrdering)
        -> (oldValue: Value, newValue: Value)
    {
        _update(to: _shared.value + operand)
    }

    @discardableResult
    func subtract(_ operand: Value, ordering: AtomicUpdateOrdering)
        -> (oldValue: Value, newValue: Value)
    {
        _update(to: _shared.value - operand)
    }

    @discardableResult
    func wrappingAdd(_ operand: Value, ordering: AtomicUpdateOrdering)
        -> (oldValue: Value, newValue: Value)
    {
        _update(to: _shared.value &+ operand)
    }

    @discardableResult
    func wrappingSubtract(_ operand: Value, ordering: AtomicUpdateOrdering)
        -> (oldValue: Value, newValue: Value)
    {
        _update(to: _shared.value &- operand)
    }

    @discardableResult
    func min(_ operand: Value, ordering: AtomicUpdateOrdering)
        -> (oldValue: Value, newValue: Value)
    {
        _update(to: operand < _shared.value ? operand : _shared.value)
    }

    @discardableResult
    func max(_ operand: Value, ordering: AtomicUpdateOrdering)
        -> (oldValue: Value, newValue: Value)
    {
        _update(to: operand > _shared.value ? operand : _shared.value)
    }
}
