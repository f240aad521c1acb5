// What the scheduler knows of a task, whatever its result.

final class _Task {
    let kind: Int
    var number: Int = 0
    let basePriority: Int
    var priority: Int
    let cancellation: _Cancellation = _Cancellation()
    var locals: _TaskLocalBinding? = nil

    var body: (() async -> Void)? = nil
    var handle: _Pointer<UInt8> = Builtin.reinterpret(0)
    /// The function that has suspended.
    var frame: _Pointer<UInt8> = Builtin.reinterpret(0)
    /// An actor's identity, 0 for none, or 1 before the task's first hop.
    var executor: UInt = 1
    var turns: Int = 0
    var isFinished: Bool = false
    var waiters: _TaskQueue = _TaskQueue()

    let origin: Int = Builtin.site()
    var site: Int = Builtin.site()
    var wait: Int = 0
    /// The number of the task, or of the group's owner, that this one waits for.
    var awaited: Int = 0
    /// The number of the task whose group or `async let` this is.
    var parent: Int = 0

    var next: _Task? = nil
    var older: _Task? = nil
    var newer: _Task? = nil

    var deadline: Int = 0
    var sleepNumber: Int = 0
    /// Its place among the timers, or -1.
    var timer: Int = -1

    var isHolder: Bool = false
    var nextHolder: _Task? = nil
    /// The tasks that wait for the actor on which this one was preempted.
    var blocked: _TaskQueue = _TaskQueue()

    init(kind: Int, priority: Int) {
        self.kind = kind
        self.basePriority = priority
        self.priority = priority
    }

    func join() async {
        if isFinished { return }
        let waiter: _Task = _scheduler.current
        if Builtin.less(priority, waiter.priority) { priority = waiter.priority }
        waiter.awaited = number
        waiters.append(waiter)
        await _suspend(for: _Wait.task)
    }
}

/// A task that is in line to start. It must be given its body at once.
func _spawn(_ kind: Int, _ priority: TaskPriority?) -> _Task {
    let maker: _Task = _scheduler.current
    let isDetached: Bool = Builtin.equal(kind, _TaskKind.detached)
    var level: Int = isDetached ? 21 : maker.basePriority
    if let given = priority { level = Builtin.convert(given.rawValue) }
    let task = _Task(kind: kind, priority: level)
    if !isDetached { task.locals = maker.locals }
    task.parent = maker.number
    _scheduler.add(task)
    return task
}

final class _CancellationHandler {
    var action: (() -> Void)?
    var older: _CancellationHandler? = nil
    var newer: _CancellationHandler? = nil

    init(_ action: @escaping () -> Void) { self.action = action }
}

/// Of a task or a group. Its handlers run once, the newest first.
final class _Cancellation {
    var isCancelled: Bool = false
    var newest: _CancellationHandler? = nil

    init() {}

    /// The action runs at once if it is too late to wait.
    func add(_ action: @escaping () -> Void) -> _CancellationHandler {
        let handler = _CancellationHandler(action)
        if let older = newest { older.newer = handler }
        handler.older = newest
        newest = handler
        if isCancelled {
            remove(handler)
            action()
        }
        return handler
    }

    func remove(_ handler: _CancellationHandler) {
        guard let _ = handler.action else { return }
        if let older = handler.older { older.newer = handler.newer }
        if let newer = handler.newer { newer.older = handler.older } else { newest = handler.older }
        handler.older = nil
        handler.newer = nil
        handler.action = nil
    }

    func cancel() {
        isCancelled = true
        while let handler = newest, let action = handler.action {
            remove(handler)
            action()
        }
    }
}
