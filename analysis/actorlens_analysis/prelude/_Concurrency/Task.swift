// Unstructured tasks, `async let`, priorities and cancellation.

final class _Future<Success, Failure: Error> {
    let task: _Task
    var result: Result<Success, Failure>? = nil

    init(_ task: _Task) { self.task = task }
}

func _start<Success>(_ task: _Task, _ operation: @escaping () async -> Success)
    -> _Future<Success, Never>
{
    let future = _Future<Success, Never>(task)
    task.body = { future.result = .some(.success(await operation())) }
    return future
}

func _startThrowing<Success>(_ task: _Task, _ operation: @escaping () async throws -> Success)
    -> _Future<Success, any Error>
{
    let future = _Future<Success, any Error>(task)
    task.body = {
        do {
            future.result = .some(.success(try await operation()))
        } catch {
            future.result = .some(.failure(error))
        }
    }
    return future
}

struct Task<Success: Sendable, Failure: Error>: Hashable, Sendable {
    let _future: _Future<Success, Failure>

    var result: Result<Success, Failure> {
        get async {
            await _future.task.join()
            return _future.result!
        }
    }

    var isCancelled: Bool { _future.task.cancellation.isCancelled }

    func cancel() { _future.task.cancellation.cancel() }
    func hash(into hasher: inout Hasher) { hasher.combine(_future.task.number) }

    static func == (lhs: Task<Success, Failure>, rhs: Task<Success, Failure>) -> Bool {
        lhs._future.task.number == rhs._future.task.number
    }
}

extension Task {
    var value: Success {
        get async throws {
            await _future.task.join()
            return try _future.result!.get()
        }
    }
}

extension Task where Failure == Never {
    @discardableResult @_hasThrowingTwin
    init(
        priority: TaskPriority? = nil,
        @_inheritActorContext operation: @escaping @Sendable () async -> Success
    ) {
        _future = _start(_spawn(_TaskKind.unstructured, priority), operation)
    }

    @discardableResult @_hasThrowingTwin
    static func detached(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> Success
    ) -> Task<Success, Never> {
        Task<Success, Never>(_future: _start(_spawn(_TaskKind.detached, priority), operation))
    }

    var value: Success {
        get async {
            await _future.task.join()
            switch _future.result! {
            case .success(let value): return value
            }
        }
    }
}

extension Task where Failure == any Error {
    @discardableResult
    init(
        priority: TaskPriority? = nil,
        @_inheritActorContext operation: @escaping @Sendable () async throws -> Success
    ) {
        _future = _startThrowing(_spawn(_TaskKind.unstructured, priority), operation)
    }

    @discardableResult
    static func detached(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async throws -> Success
    ) -> Task<Success, any Error> {
        let task: _Task = _spawn(_TaskKind.detached, priority)
        return Task<Success, any Error>(_future: _startThrowing(task, operation))
    }
}

extension Task where Success == Never, Failure == Never {
    static var isCancelled: Bool { _scheduler.current.cancellation.isCancelled }
    static var currentPriority: TaskPriority { TaskPriority(_level: _scheduler.current.priority) }
    static var basePriority: TaskPriority? { TaskPriority(_level: _scheduler.current.basePriority) }

    static func checkCancellation() throws {
        if _scheduler.current.cancellation.isCancelled { throw CancellationError() }
    }

    static func yield() async { await _yield() }
}

struct CancellationError: Error {
    let _unused: () = ()

    init() {}
}

func withTaskCancellationHandler<T>(
    operation: () async throws -> T, onCancel handler: @Sendable () -> Void
) async rethrows -> T {
    let cancellation: _Cancellation = _scheduler.current.cancellation
    let added: _CancellationHandler = cancellation.add(handler)
    defer { cancellation.remove(added) }
    return try await operation()
}

struct UnsafeCurrentTask: Hashable {
    let _task: _Task

    var isCancelled: Bool { _task.cancellation.isCancelled }
    var priority: TaskPriority { TaskPriority(_level: _task.priority) }
    var basePriority: TaskPriority { TaskPriority(_level: _task.basePriority) }

    func cancel() { _task.cancellation.cancel() }
    func hash(into hasher: inout Hasher) { hasher.combine(_task.number) }

    static func == (lhs: UnsafeCurrentTask, rhs: UnsafeCurrentTask) -> Bool {
        lhs._task.number == rhs._task.number
    }
}

func withUnsafeCurrentTask<T>(body: (UnsafeCurrentTask?) throws -> T) rethrows -> T {
    try body(UnsafeCurrentTask(_task: _scheduler.current))
}

func withUnsafeCurrentTask<T>(body: (UnsafeCurrentTask?) async throws -> T) async rethrows -> T {
    try await body(UnsafeCurrentTask(_task: _scheduler.current))
}

struct TaskPriority: RawRepresentable, Comparable, Codable, Sendable {
    typealias RawValue = UInt8

    var rawValue: UInt8

    init(rawValue: UInt8) { self.rawValue = rawValue }
    init(_level level: Int) { rawValue = Builtin.convert(level) }

    static var high: TaskPriority { TaskPriority(rawValue: 25) }
    static var medium: TaskPriority { TaskPriority(rawValue: 21) }
    static var low: TaskPriority { TaskPriority(rawValue: 17) }
    static var background: TaskPriority { TaskPriority(rawValue: 9) }
    static var userInitiated: TaskPriority { high }
    static var utility: TaskPriority { low }

    static func < (lhs: TaskPriority, rhs: TaskPriority) -> Bool { lhs.rawValue < rhs.rawValue }
}

extension TaskPriority: CustomStringConvertible {
    var description: String {
        switch rawValue {
        case 25: "TaskPriority.high"
        case 21: "TaskPriority.medium"
        case 17: "TaskPriority.low"
        case 9: "TaskPriority.background"
        default: "TaskPriority(rawValue: \(rawValue))"
        }
    }
}

// What an `async let` is lowered to.

struct _Child<Success> {
    let future: _Future<Success, any Error>
    let handler: _CancellationHandler
}

func _startChild<Success>(_ operation: @escaping () async throws -> Success) -> _Child<Success> {
    let task: _Task = _spawn(_TaskKind.asyncLet, nil)
    return _Child(future: _startThrowing(task, operation), handler: _adopt(task))
}

func _adopt(_ child: _Task) -> _CancellationHandler {
    _scheduler.current.cancellation.add { child.cancellation.cancel() }
}

func _awaitChild<Success>(_ child: _Child<Success>) async throws -> Success {
    await child.future.task.join()
    return try child.future.result!.get()
}

func _endChild<Success>(_ child: _Child<Success>) async {
    _scheduler.current.cancellation.remove(child.handler)
    child.future.task.cancellation.cancel()
    await child.future.task.join()
}
