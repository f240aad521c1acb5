// Which task runs next. There is one thread, so code between two suspensions is atomic, and the
// order depends on nothing but the program.
//
// Only a module that reaches `_scheduler` holds any of this, or any hop between actors.

extension Builtin {
    /// Whether the function that `start` began has ended.
    static func hasEnded(_ handle: _Pointer<UInt8>) -> Bool
    /// The number of the place in the user's code that is running.
    static func site() -> Int
    static func setSite(_ site: Int)
}

let _scheduler: _Scheduler = _Scheduler()

/// First in, first out. A task is in one queue at most.
struct _TaskQueue {
    var first: _Task? = nil
    var last: _Task? = nil

    var isEmpty: Bool {
        if let _ = first { return false }
        return true
    }

    mutating func append(_ task: _Task) {
        if let end = last { end.next = task } else { first = task }
        last = task
    }

    mutating func pop() -> _Task? {
        guard let task = first else { return nil }
        first = task.next
        task.next = nil
        if isEmpty { last = nil }
        return task
    }

    /// Moves all of `other` ahead of these.
    mutating func prepend(_ other: inout _TaskQueue) {
        guard let end = other.last else { return }
        if isEmpty { last = end }
        end.next = first
        first = other.first
        other = _TaskQueue()
    }
}

/// A place whose tasks never get a turn, as any task may be slow to.
final class _HeldSite {
    let site: Int
    let next: _HeldSite?

    init(_ site: Int, next: _HeldSite?) {
        self.site = site
        self.next = next
    }
}

func _holdTasks(_ site: Int) { _scheduler.heldSites = _HeldSite(site, next: _scheduler.heldSites) }

final class _Scheduler {
    /// In which every call of a run is made.
    let root: _Task
    var current: _Task
    /// Of the tasks that have not finished, which keeps them alive.
    var newest: _Task
    var taskCount: Int = 0
    let timers: _Timers = _Timers()

    // A round runs the tasks that were ready as it began, by priority, so that none starves.
    var round: _TaskQueue = _TaskQueue()
    var high: _TaskQueue = _TaskQueue()
    var medium: _TaskQueue = _TaskQueue()
    var low: _TaskQueue = _TaskQueue()
    var background: _TaskQueue = _TaskQueue()
    var readyCount: Int = 0

    /// The tasks that were preempted on an actor, which stays theirs.
    var holders: _Task? = nil
    var heldSites: _HeldSite? = nil
    /// What the current task has left until it is preempted.
    var steps: Int = 10_000

    init() {
        let task = _Task(kind: _TaskKind.call, priority: 21)
        task.executor = 0
        root = task
        current = task
        newest = task
    }

    func add(_ task: _Task) {
        taskCount &+= 1
        task.number = taskCount
        task.older = newest
        newest.newer = task
        newest = task
        var held: _HeldSite? = heldSites
        while let each = held, !Builtin.equal(each.site, task.origin) { held = each.next }
        if let _ = held, Builtin.less(task.kind, _TaskKind.asyncLet) { task.wait = _Wait.held } else { enqueue(task) }
    }

    func enqueue(_ task: _Task) {
        task.wait = _Wait.nothing
        readyCount &+= 1
        if Builtin.less(21, task.priority) {
            high.append(task)
        } else if Builtin.less(17, task.priority) {
            medium.append(task)
        } else if Builtin.less(9, task.priority) {
            low.append(task)
        } else {
            background.append(task)
        }
    }

    /// Returns whether the current task must suspend, in which case it is already in line.
    func hop(to executor: UInt, from frame: _Pointer<UInt8>) -> Bool {
        steps &-= 1
        if Builtin.equal(executor, current.executor) {
            if Builtin.less(0, steps) { return false }
            // On a thread of its own, this task would not keep the others or the clock waiting.
            _virtualTime &+= 20_000
            if !Builtin.equal(executor, 0) {
                current.nextHolder = holders
                current.isHolder = true
                holders = current
            }
        } else {
            // A new task has been in line for its first actor since it was made.
            let isNew: Bool = Builtin.equal(current.executor, 1)
            current.executor = executor
            _virtualTime &+= 100
            if isNew {
                guard let _ = holder(of: executor) else { return false }
            } else if Builtin.equal(readyCount, 0) && !timers.isDue {
                return false
            }
        }
        current.frame = frame
        enqueue(current)
        return true
    }

    /// Runs tasks until the root's function has ended, and then lets those that are ready go on.
    func finishCall(_ handle: _Pointer<UInt8>) {
        root.site = Builtin.site()
        var jumps: Int = 0
        var since: Int = _virtualTime
        while !Builtin.hasEnded(handle) {
            if Builtin.equal(readyCount, 0) {
                if timers.isEmpty { _reportStall(isCertain: true) }
                jumps &+= 1
                if _hasWaitedTooLong(jumps, _virtualTime &- since) { _reportStall(isCertain: false) }
                timers.jumpToFirst()
            }
            let turns: Int = root.turns
            runRound()
            if Builtin.less(turns, root.turns) {
                jumps = 0
                since = _virtualTime
            }
        }
        // A limit, since some tasks yield for ever.
        var rounds: Int = 0
        while Builtin.less(0, readyCount) && Builtin.less(rounds, 1000) {
            runRound()
            rounds &+= 1
        }
        current = root
        root.executor = 0
        steps = 10_000
    }

    private func runRound() {
        while let sleeper = timers.popDue() { enqueue(sleeper) }
        round.prepend(&background)
        round.prepend(&low)
        round.prepend(&medium)
        round.prepend(&high)
        while let task = round.pop() {
            if task.isHolder {
                release(task)
            } else if let other = holder(of: task.executor) {
                other.blocked.append(task)
                continue
            }
            readyCount &-= 1
            run(task)
        }
    }

    private func run(_ task: _Task) {
        current = task
        steps = 10_000
        task.turns &+= 1
        Builtin.setSite(task.site)
        guard let body = task.body else {
            Builtin.resume(task.frame)
            task.site = Builtin.site()
            return
        }
        if Builtin.equal(task.turns, 1) {
            task.handle = Builtin.start(body)
        } else {
            Builtin.resume(task.frame)
        }
        task.site = Builtin.site()
        if Builtin.hasEnded(task.handle) { retire(task) }
    }

    private func retire(_ task: _Task) {
        Builtin.finish(task.handle)
        task.body = nil
        task.locals = nil
        task.isFinished = true
        while let waiter = task.waiters.pop() { enqueue(waiter) }
        guard let older = task.older else { return }
        older.newer = task.newer
        if let newer = task.newer { newer.older = older } else { newest = older }
        task.older = nil
        task.newer = nil
    }

    private func holder(of executor: UInt) -> _Task? {
        var found: _Task? = holders
        while let task = found, !Builtin.equal(task.executor, executor) { found = task.nextHolder }
        return found
    }

    private func release(_ task: _Task) {
        task.isHolder = false
        round.prepend(&task.blocked)
        var others: _Task? = holders
        holders = nil
        while let other = others {
            others = other.nextHolder
            other.nextHolder = other.isHolder ? holders : nil
            if other.isHolder { holders = other }
        }
    }
}

// The code generator calls these two.

func _mustSuspendToHop(_ executor: UInt, _ frame: _Pointer<UInt8>) -> Bool {
    _scheduler.hop(to: executor, from: frame)
}

func _finishCall(_ handle: _Pointer<UInt8>) { _scheduler.finishCall(handle) }

/// Until something enqueues the current task.
func _suspend(for wait: Int) async {
    let task: _Task = _scheduler.current
    task.wait = wait
    await Builtin.suspend(Builtin.address(&task.frame))
}

/// Lets every other task that is ready run first.
func _yield() async {
    _virtualTime &+= 1000
    _scheduler.enqueue(_scheduler.current)
    await _suspend(for: _Wait.nothing)
}
