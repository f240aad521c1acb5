// Continuations. Swift checks only the checked kind, but resuming either twice is a trap here.

/// Where a task waits for one result.
final class _Gate {
    let task: _Task = _scheduler.current
    var isOpen: Bool = false
    var isWaitedAt: Bool = false
    var wait: Int = _Wait.continuation

    init() {}

    func open() {
        if isOpen { _trap("a continuation was resumed twice") }
        isOpen = true
        if isWaitedAt { _scheduler.enqueue(task) }
    }

    func pass() async {
        if isOpen { return }
        isWaitedAt = true
        await _suspend(for: wait)
    }
}

/// Only continuations hold it, so its end tells that nothing can resume the task any more.
final class _GateKey {
    let gate: _Gate

    init(_ gate: _Gate) { self.gate = gate }

    deinit {
        if gate.isOpen { return }
        gate.wait = _Wait.lostContinuation
        if gate.isWaitedAt { gate.task.wait = gate.wait }
    }
}

final class _Delivery<T> {
    let gate: _Gate = _Gate()
    var value: T? = .none
    var error: (any Error)? = nil

    init() {}

    /// Of a gate that is open.
    func take() throws -> T {
        if let thrown = error { throw thrown }
        let taken: T = value!
        value = .none
        return taken
    }
}

final class _Resumer<T> {
    let delivery: _Delivery<T>
    let key: _GateKey

    init(_ delivery: _Delivery<T>) {
        self.delivery = delivery
        key = _GateKey(delivery.gate)
    }

    func resume(returning value: T) {
        delivery.gate.open()
        delivery.value = .some(value)
    }

    func resume(throwing error: any Error) {
        delivery.gate.open()
        delivery.error = error
    }

    func resume<Failure: Error>(with result: Result<T, Failure>) {
        switch result {
        case .success(let value): resume(returning: value)
        case .failure(let error): resume(throwing: error)
        }
    }
}

func _awaitResumption<T>(_ body: (_Resumer<T>) -> Void) async throws -> T {
    let delivery = _Delivery<T>()
    body(_Resumer<T>(delivery))
    await delivery.gate.pass()
    return try delivery.take()
}

struct CheckedContinuation<T, E: Error>: Sendable {
    let _resumer: _Resumer<T>

    func resume(returning value: T) { _resumer.resume(returning: value) }
    func resume(throwing error: E) { _resumer.resume(throwing: error) }
    func resume(with result: Result<T, E>) { _resumer.resume(with: result) }
}

extension CheckedContinuation where E == any Error {
    func resume<Failure: Error>(with result: Result<T, Failure>) { _resumer.resume(with: result) }
}

extension CheckedContinuation where T == Void {
    func resume() { _resumer.resume(returning: ()) }
}

func withCheckedContinuation<T>(
    function: String = #function, _ body: (CheckedContinuation<T, Never>) -> Void
) async -> T {
    try await _awaitResumption { (resumer: _Resumer<T>) in body(.init(_resumer: resumer)) }
}

func withCheckedThrowingContinuation<T>(
    function: String = #function, _ body: (CheckedContinuation<T, any Error>) -> Void
) async throws -> T {
    try await _awaitResumption { (resumer: _Resumer<T>) in body(.init(_resumer: resumer)) }
}

struct UnsafeContinuation<T, E: Error>: Sendable {
    let _resumer: _Resumer<T>

    func resume(returning value: T) { _resumer.resume(returning: value) }
    func resume(throwing error: E) { _resumer.resume(throwing: error) }
    func resume(with result: Result<T, E>) { _resumer.resume(with: result) }
}

extension UnsafeContinuation where E == any Error {
    func resume<Failure: Error>(with result: Result<T, Failure>) { _resumer.resume(with: result) }
}

extension UnsafeContinuation where T == Void {
    func resume() { _resumer.resume(returning: ()) }
}

func withUnsafeContinuation<T>(
    _ body: (UnsafeContinuation<T, Never>) -> Void
) async -> T {
    try await _awaitResumption { (resumer: _Resumer<T>) in body(.init(_resumer: resumer)) }
}

func withUnsafeThrowingContinuation<T>(
    _ body: (UnsafeContinuation<T, any Error>) -> Void
) async throws -> T {
    try await _awaitResumption { (resumer: _Resumer<T>) in body(.init(_resumer: resumer)) }
}
