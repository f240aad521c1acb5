// The four kinds of task group.

/// What a group does whatever its children return.
final class _Group {
    let owner: _Task = _scheduler.current
    let cancellation: _Cancellation = _Cancellation()
    var running: Int = 0
    var waiter: _Task? = nil
    /// The first that a child of a discarding group threw.
    var error: (any Error)? = nil

    // In Swift 6.0, cancelling the owner later reaches the children, but leaves the group as it is.
    init() { cancellation.isCancelled = owner.cancellation.isCancelled }

    func add(_ priority: TaskPriority?, _ operation: @escaping () async -> Void) {
        let task: _Task = _spawn(_TaskKind.groupChild, priority)
        let handler: _CancellationHandler = cancellation.add { task.cancellation.cancel() }
        let link: _CancellationHandler = owner.cancellation.add { task.cancellation.cancel() }
        running &+= 1
        task.body = {
            await operation()
            self.cancellation.remove(handler)
            self.owner.cancellation.remove(link)
            self.running &-= 1
            if let waiter = self.waiter { _scheduler.enqueue(waiter) }
            self.waiter = nil
        }
    }

    func waitForOne() async {
        waiter = _scheduler.current
        _scheduler.current.awaited = owner.number
        await _suspend(for: _Wait.group)
    }

    func end() async {
        while Builtin.less(0, running) { await waitForOne() }
    }

    /// Runs a group's body, and waits for the children that it leaves.
    func scope<GroupResult>(_ body: () async throws -> GroupResult) async rethrows -> GroupResult {
        do {
            let result: GroupResult = try await body()
            await end()
            return result
        } catch {
            cancellation.cancel()
            await end()
            throw error
        }
    }
}

/// First in, first out, in one buffer.
struct _Buffer<Element> {
    private var slots: [Element?] = []
    private var head: Int = 0

    init() {}

    var count: Int { slots.count &- head }
    var isEmpty: Bool { Builtin.equal(count, 0) }

    mutating func append(_ element: Element) { slots.append(.some(element)) }

    mutating func pop() -> Element? {
        if isEmpty { return .none }
        let first: Element? = slots[head]
        slots[head] = .none
        head &+= 1
        if Builtin.lessOrEqual(count, head) {
            var rest: [Element?] = []
            while Builtin.less(head, slots.count) {
                rest.append(slots[head])
                head &+= 1
            }
            slots = rest
            head = 0
        }
        return first
    }
}

/// A group that keeps what its children return, in the order in which they finish.
final class _Collector<Outcome> {
    let group: _Group = _Group()
    var finished: _Buffer<Outcome> = _Buffer<Outcome>()

    init() {}

    var isEmpty: Bool { finished.isEmpty && Builtin.equal(group.running, 0) }

    func add(_ priority: TaskPriority?, _ operation: @escaping () async -> Outcome) {
        group.add(priority) {
            let outcome: Outcome = await operation()
            self.finished.append(outcome)
        }
    }

    func next() async -> Outcome? {
        if finished.isEmpty && Builtin.less(0, group.running) { await group.waitForOne() }
        return finished.pop()
    }
}

struct TaskGroup<ChildTaskResult: Sendable>: AsyncSequence {
    typealias Element = ChildTaskResult
    typealias AsyncIterator = Iterator
    typealias Failure = Never

    struct Iterator: AsyncIteratorProtocol {
        typealias Element = ChildTaskResult
        typealias Failure = Never

        let _collector: _Collector<ChildTaskResult>
        var _isFinished: Bool = false

        mutating func next() async -> ChildTaskResult? {
            if !_isFinished, let element = await _collector.next() { return .some(element) }
            _isFinished = true
            return .none
        }

        mutating func cancel() {
            _isFinished = true
            _collector.group.cancellation.cancel()
        }
    }

    let _collector: _Collector<ChildTaskResult>

    var isEmpty: Bool { _collector.isEmpty }
    var isCancelled: Bool { _collector.group.cancellation.isCancelled }

    mutating func addTask(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> ChildTaskResult
    ) {
        _collector.add(priority, operation)
    }

    mutating func addTaskUnlessCancelled(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> ChildTaskResult
    ) -> Bool {
        if isCancelled { return false }
        addTask(priority: priority, operation: operation)
        return true
    }

    mutating func next() async -> ChildTaskResult? { await _collector.next() }
    mutating func waitForAll() async { while let _ = await _collector.next() {} }
    func cancelAll() { _collector.group.cancellation.cancel() }
    func makeAsyncIterator() -> Iterator { Iterator(_collector: _collector) }
}

struct ThrowingTaskGroup<ChildTaskResult: Sendable, Failure: Error>: AsyncSequence {
    typealias Element = ChildTaskResult
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Element = ChildTaskResult

        let _collector: _Collector<Result<ChildTaskResult, any Error>>
        var _isFinished: Bool = false

        mutating func next() async throws -> ChildTaskResult? {
            if _isFinished { return .none }
            _isFinished = true
            guard let outcome = await _collector.next() else { return .none }
            let element: ChildTaskResult = try outcome.get()
            _isFinished = false
            return .some(element)
        }

        mutating func cancel() {
            _isFinished = true
            _collector.group.cancellation.cancel()
        }
    }

    let _collector: _Collector<Result<ChildTaskResult, any Error>>

    var isEmpty: Bool { _collector.isEmpty }
    var isCancelled: Bool { _collector.group.cancellation.isCancelled }

    mutating func addTask(
        priority: TaskPriority? = nil,
        operation: @escaping @Sendable () async throws -> ChildTaskResult
    ) {
        _collector.add(priority) {
            do { return .success(try await operation()) } catch { return .failure(error) }
        }
    }

    mutating func addTaskUnlessCancelled(
        priority: TaskPriority? = nil,
        operation: @escaping @Sendable () async throws -> ChildTaskResult
    ) -> Bool {
        if isCancelled { return false }
        addTask(priority: priority, operation: operation)
        return true
    }

    mutating func next() async throws -> ChildTaskResult? {
        guard let outcome = await _collector.next() else { return .none }
        return .some(try outcome.get())
    }

    /// No group can be made with another `Failure` than `any Error`.
    mutating func nextResult() async -> Result<ChildTaskResult, Failure>? {
        let outcome: Result<ChildTaskResult, any Error>? = await _collector.next()
        return Builtin.reinterpret(outcome)
    }

    /// Throws the first error, but only once every child has finished.
    mutating func waitForAll() async throws {
        var first: (any Error)? = nil
        while let outcome = await _collector.next() {
            if case .none = first, case .failure(let error) = outcome { first = error }
        }
        if let error = first { throw error }
    }

    func cancelAll() { _collector.group.cancellation.cancel() }
    func makeAsyncIterator() -> Iterator { Iterator(_collector: _collector) }
}

func withTaskGroup<ChildTaskResult: Sendable, GroupResult>(
    of childTaskResultType: ChildTaskResult.Type = ChildTaskResult.self,
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout TaskGroup<ChildTaskResult>) async -> GroupResult
) async -> GroupResult {
    var group = TaskGroup<ChildTaskResult>(_collector: _Collector())
    let result: GroupResult = await body(&group)
    await group._collector.group.end()
    return result
}

func withThrowingTaskGroup<ChildTaskResult: Sendable, GroupResult>(
    of childTaskResultType: ChildTaskResult.Type = ChildTaskResult.self,
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout ThrowingTaskGroup<ChildTaskResult, any Error>) async throws -> GroupResult
) async rethrows -> GroupResult {
    var group = ThrowingTaskGroup<ChildTaskResult, any Error>(_collector: _Collector())
    return try await group._collector.group.scope { try await body(&group) }
}

struct DiscardingTaskGroup {
    let _group: _Group

    var isEmpty: Bool { Builtin.equal(_group.running, 0) }
    var isCancelled: Bool { _group.cancellation.isCancelled }

    mutating func addTask(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> Void
    ) {
        _group.add(priority, operation)
    }

    mutating func addTaskUnlessCancelled(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> Void
    ) -> Bool {
        if isCancelled { return false }
        addTask(priority: priority, operation: operation)
        return true
    }

    func cancelAll() { _group.cancellation.cancel() }
}

struct ThrowingDiscardingTaskGroup<Failure: Error> {
    let _group: _Group

    var isEmpty: Bool { Builtin.equal(_group.running, 0) }
    var isCancelled: Bool { _group.cancellation.isCancelled }

    /// The first child that throws cancels the others.
    mutating func addTask(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async throws -> Void
    ) {
        let group: _Group = _group
        group.add(priority) {
            do {
                try await operation()
            } catch {
                if case .none = group.error { group.error = error }
                group.cancellation.cancel()
            }
        }
    }

    mutating func addTaskUnlessCancelled(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async throws -> Void
    ) -> Bool {
        if isCancelled { return false }
        addTask(priority: priority, operation: operation)
        return true
    }

    func cancelAll() { _group.cancellation.cancel() }
}

func withDiscardingTaskGroup<GroupResult>(
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout DiscardingTaskGroup) async -> GroupResult
) async -> GroupResult {
    var group = DiscardingTaskGroup(_group: _Group())
    let result: GroupResult = await body(&group)
    await group._group.end()
    return result
}

func withThrowingDiscardingTaskGroup<GroupResult>(
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout ThrowingDiscardingTaskGroup<any Error>) async throws -> GroupResult
) async throws -> GroupResult {
    var group = ThrowingDiscardingTaskGroup<any Error>(_group: _Group())
    let result: GroupResult = try await group._group.scope { try await body(&group) }
    if let error = group._group.error { throw error }
    return result
}
