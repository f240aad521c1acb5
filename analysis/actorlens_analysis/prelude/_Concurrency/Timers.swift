// The virtual clock, and the tasks that sleep on it.

/// In nanoseconds since the run began. Work moves it a little, so that polling comes to an end.
var _virtualTime: Int = 0

/// No two readings are the same.
func _readClock() -> Int {
    _virtualTime &+= 1000
    return _virtualTime
}

/// What `Date()` reads: the real time, and as much more as the run has slept.
func _secondsSince1970() -> Double {
    let elapsed: Double = Builtin.convert(_readClock())
    return _Host.currentTime(Builtin.divide(elapsed, 1e9))
}

/// A binary heap of sleeping tasks. Of two with one deadline, the first to sleep wakes first.
final class _Timers {
    private var tasks: _Pointer<_Task> = Builtin.allocate(0)
    private var capacity: Int = 0
    private var count: Int = 0
    private var sleeps: Int = 0

    init() {}

    var isEmpty: Bool { Builtin.equal(count, 0) }
    var isDue: Bool { !isEmpty && Builtin.lessOrEqual(task(at: 0).deadline, _virtualTime) }

    func jumpToFirst() { if !isDue { _virtualTime = task(at: 0).deadline } }

    func popDue() -> _Task? {
        if !isDue { return nil }
        let first: _Task = task(at: 0)
        remove(first)
        return first
    }

    func insert(_ sleeper: _Task) {
        if Builtin.equal(count, capacity) {
            capacity = capacity &* 2 &+ 8
            let larger: _Pointer<_Task> = Builtin.allocate(capacity)
            Builtin.move(larger, tasks, count)
            Builtin.deallocate(tasks)
            tasks = larger
        }
        sleeps &+= 1
        sleeper.sleepNumber = sleeps
        count &+= 1
        settle(sleeper, from: count &- 1)
    }

    func remove(_ sleeper: _Task) {
        let hole: Int = sleeper.timer
        _ = take(hole)
        sleeper.timer = -1
        count &-= 1
        if Builtin.less(hole, count) { settle(take(count), from: hole) }
    }

    /// Moves the hole up or down to where the task belongs, and fills it.
    private func settle(_ sleeper: _Task, from start: Int) {
        var hole: Int = start
        while Builtin.less(0, hole) {
            let parent: Int = Builtin.divide(hole &- 1, 2)
            if !precedes(sleeper, task(at: parent)) { break }
            put(take(parent), at: hole)
            hole = parent
        }
        while Builtin.less(hole &* 2 &+ 1, count) {
            var child: Int = hole &* 2 &+ 1
            if Builtin.less(child &+ 1, count) && precedes(task(at: child &+ 1), task(at: child)) {
                child &+= 1
            }
            if !precedes(task(at: child), sleeper) { break }
            put(take(child), at: hole)
            hole = child
        }
        put(sleeper, at: hole)
    }

    private func precedes(_ a: _Task, _ b: _Task) -> Bool {
        Builtin.equal(a.deadline, b.deadline)
            ? Builtin.less(a.sleepNumber, b.sleepNumber) : Builtin.less(a.deadline, b.deadline)
    }

    private func task(at index: Int) -> _Task { Builtin.load(Builtin.advance(tasks, index)) }
    private func take(_ index: Int) -> _Task { Builtin.take(Builtin.advance(tasks, index)) }

    private func put(_ sleeper: _Task, at index: Int) {
        sleeper.timer = index
        Builtin.initialize(Builtin.advance(tasks, index), sleeper)
    }
}

/// Two centuries. A sleep that would end later is meant never to end.
var _endOfTime: Int { 6_311_520_000_000_000_000 }

/// Returns early if the task is cancelled and the sleep can be.
func _sleep(until deadline: Int, canBeCancelled: Bool = true) async throws {
    let task: _Task = _scheduler.current
    let cancellation: _Cancellation = canBeCancelled ? task.cancellation : _Cancellation()
    if cancellation.isCancelled { throw CancellationError() }
    if Builtin.lessOrEqual(deadline, _virtualTime) { return await _yield() }
    let isEndless: Bool = Builtin.lessOrEqual(_endOfTime, deadline)
    task.deadline = deadline
    if !isEndless { _scheduler.timers.insert(task) }
    var wasCutShort: Bool = false
    let handler: _CancellationHandler = cancellation.add {
        if Builtin.equal(task.wait, _Wait.nothing) { return }
        wasCutShort = true
        if !isEndless { _scheduler.timers.remove(task) }
        _scheduler.enqueue(task)
    }
    await _suspend(for: isEndless ? _Wait.endlessSleep : _Wait.sleep)
    cancellation.remove(handler)
    if wasCutShort { throw CancellationError() }
}

func _deadline(after nanoseconds: UInt64) -> Int {
    let left: UInt64 = Builtin.convert(_endOfTime &- _virtualTime)
    if Builtin.less(left, nanoseconds) { return _endOfTime }
    let length: Int = Builtin.convert(nanoseconds)
    return _virtualTime &+ length
}
