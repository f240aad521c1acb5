// Telling the worker who waits for what, when a call cannot finish. The numbers here are those of
// `runtime/stalls.py`, which writes the message.

extension _Host {
    /// Ends the run. Each task has seven numbers.
    static func stall(_ tasks: _Pointer<Int>, _ count: Int, _ isCertain: Int)
}

enum _TaskKind {
    static var call: Int { 0 }
    static var unstructured: Int { 1 }
    static var detached: Int { 2 }
    static var asyncLet: Int { 3 }
    static var groupChild: Int { 4 }
}

enum _Wait {
    static var nothing: Int { 0 }
    static var task: Int { 1 }
    static var group: Int { 2 }
    static var continuation: Int { 3 }
    static var lostContinuation: Int { 4 }
    static var stream: Int { 5 }
    static var sleep: Int { 6 }
    static var endlessSleep: Int { 7 }
    static var held: Int { 8 }
}

/// A heartbeat always has a timer to wait for, so it would hide that the call is stuck.
func _hasWaitedTooLong(_ jumps: Int, _ nanoseconds: Int) -> Bool {
    Builtin.less(100_000, jumps) && Builtin.less(3_600_000_000_000, nanoseconds)
        && !Builtin.equal(_scheduler.root.wait, _Wait.sleep)
}

func _reportStall(isCertain: Bool) {
    let rows: _Pointer<Int> = Builtin.allocate((_scheduler.taskCount &+ 1) &* 7)
    var count: Int = 0
    func write(_ number: Int) {
        Builtin.initialize(Builtin.advance(rows, count), number)
        count &+= 1
    }
    var following: _Task? = _scheduler.root
    while let task = following {
        write(task.number)
        write(task.kind)
        write(task.parent)
        write(task.origin)
        write(task.wait)
        write(task.site)
        write(task.awaited)
        following = task.newer
    }
    _Host.stall(rows, count, isCertain ? 1 : 0)
}
