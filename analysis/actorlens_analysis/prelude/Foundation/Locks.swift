// Locks. A run has one thread, so waiting for a lock that is held would never end.

protocol NSLocking {
    func lock()
    func unlock()
}

extension NSLocking {
    func withLock<R>(_ body: () throws -> R) rethrows -> R {
        lock()
        defer { unlock() }
        return try body()
    }
}

class NSLock: NSLocking, @unchecked Sendable {
    var _isHeld: Bool = false

    init() {}

    func lock() { if !self.try() { _trap("deadlock: the lock is already held") } }
    func unlock() { _isHeld = false }

    func `try`() -> Bool {
        defer { _isHeld = true }
        return !_isHeld
    }
}

class NSRecursiveLock: NSLocking, @unchecked Sendable {
    init() {}

    func lock() {}
    func unlock() {}
    func `try`() -> Bool { true }
}
