// Tasks, task groups and continuations. They are declared for checking, and do not run.

struct Task<Success: Sendable, Failure: Error>: Hashable, Sendable {
    var result: Result<Success, Failure> { get async }
    var isCancelled: Bool { get }

    func cancel()
    func hash(into hasher: inout Hasher)
    static func == (lhs: Task<Success, Failure>, rhs: Task<Success, Failure>) -> Bool
}

extension Task {
    var value: Success { get async throws }
}

extension Task where Failure == Never {
    @discardableResult @_hasThrowingTwin
    init(
        priority: TaskPriority? = nil,
        @_inheritActorContext operation: @escaping @Sendable () async -> Success)

    @discardableResult @_hasThrowingTwin
    static func detached(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> Success
    ) -> Task<Success, Never>

    var value: Success { get async }
}

extension Task where Failure == any Error {
    @discardableResult
    init(
        priority: TaskPriority? = nil,
        @_inheritActorContext operation: @escaping @Sendable () async throws -> Success)

    @discardableResult
    static func detached(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async throws -> Success
    ) -> Task<Success, any Error>
}

extension Task where Success == Never, Failure == Never {
    static var isCancelled: Bool { get }
    static var currentPriority: TaskPriority { get }

    static func checkCancellation() throws
    static func yield() async
    static func sleep(nanoseconds duration: UInt64) async throws
    static func sleep(for duration: Duration, tolerance: Duration? = nil) async throws
}

struct CancellationError: Error {
    init() {}
}

struct TaskPriority: RawRepresentable, Comparable, Codable, Sendable {
    typealias RawValue = UInt8

    var rawValue: UInt8

    init(rawValue: UInt8) { self.rawValue = rawValue }

    static var high: TaskPriority { TaskPriority(rawValue: 25) }
    static var medium: TaskPriority { TaskPriority(rawValue: 21) }
    static var low: TaskPriority { TaskPriority(rawValue: 17) }
    static var background: TaskPriority { TaskPriority(rawValue: 9) }
    static var userInitiated: TaskPriority { high }
    static var utility: TaskPriority { low }

    static func < (lhs: TaskPriority, rhs: TaskPriority) -> Bool { lhs.rawValue < rhs.rawValue }
}

extension TaskPriority: CustomStringConvertible {
    var description: String { get }
}

func withTaskCancellationHandler<T>(
    operation: () async throws -> T, onCancel handler: @Sendable () -> Void
) async rethrows -> T

struct TaskGroup<ChildTaskResult: Sendable>: AsyncSequence {
    typealias Element = ChildTaskResult
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Element = ChildTaskResult

        mutating func next() async -> ChildTaskResult?
    }

    var isEmpty: Bool { get }
    var isCancelled: Bool { get }

    mutating func addTask(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> ChildTaskResult)
    mutating func addTaskUnlessCancelled(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> ChildTaskResult
    ) -> Bool
    mutating func next() async -> ChildTaskResult?
    mutating func waitForAll() async
    func cancelAll()
    func makeAsyncIterator() -> Iterator
}

struct ThrowingTaskGroup<ChildTaskResult: Sendable, Failure: Error>: AsyncSequence {
    typealias Element = ChildTaskResult
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Element = ChildTaskResult

        mutating func next() async throws -> ChildTaskResult?
    }

    var isEmpty: Bool { get }
    var isCancelled: Bool { get }

    mutating func addTask(
        priority: TaskPriority? = nil,
        operation: @escaping @Sendable () async throws -> ChildTaskResult)
    mutating func addTaskUnlessCancelled(
        priority: TaskPriority? = nil,
        operation: @escaping @Sendable () async throws -> ChildTaskResult
    ) -> Bool
    mutating func next() async throws -> ChildTaskResult?
    mutating func nextResult() async -> Result<ChildTaskResult, Failure>?
    mutating func waitForAll() async throws
    func cancelAll()
    func makeAsyncIterator() -> Iterator
}

func withTaskGroup<ChildTaskResult: Sendable, GroupResult>(
    of childTaskResultType: ChildTaskResult.Type,
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout TaskGroup<ChildTaskResult>) async -> GroupResult
) async -> GroupResult

func withThrowingTaskGroup<ChildTaskResult: Sendable, GroupResult>(
    of childTaskResultType: ChildTaskResult.Type,
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout ThrowingTaskGroup<ChildTaskResult, any Error>) async throws -> GroupResult
) async rethrows -> GroupResult

struct DiscardingTaskGroup {
    mutating func addTask(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async -> Void)
    func cancelAll()
}

struct ThrowingDiscardingTaskGroup<Failure: Error> {
    mutating func addTask(
        priority: TaskPriority? = nil, operation: @escaping @Sendable () async throws -> Void)
    func cancelAll()
}

func withDiscardingTaskGroup<GroupResult>(
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout DiscardingTaskGroup) async -> GroupResult
) async -> GroupResult

func withThrowingDiscardingTaskGroup<GroupResult>(
    returning returnType: GroupResult.Type = GroupResult.self,
    body: (inout ThrowingDiscardingTaskGroup<any Error>) async throws -> GroupResult
) async throws -> GroupResult

struct CheckedContinuation<T, E: Error>: Sendable {
    func resume(returning value: T)
    func resume(throwing error: E)
    func resume(with result: Result<T, E>)
}

extension CheckedContinuation where E == any Error {
    func resume<Failure: Error>(with result: Result<T, Failure>)
}

extension CheckedContinuation where T == Void {
    func resume()
}

func withCheckedContinuation<T>(
    function: String = #function, _ body: (CheckedContinuation<T, Never>) -> Void
) async -> T

func withCheckedThrowingContinuation<T>(
    function: String = #function, _ body: (CheckedContinuation<T, any Error>) -> Void
) async throws -> T

struct UnsafeContinuation<T, E: Error>: Sendable {
    func resume(returning value: T)
    func resume(throwing error: E)
    func resume(with result: Result<T, E>)
}

extension UnsafeContinuation where E == any Error {
    func resume<Failure: Error>(with result: Result<T, Failure>)
}

extension UnsafeContinuation where T == Void {
    func resume()
}

func withUnsafeContinuation<T>(
    _ body: (UnsafeContinuation<T, Never>) -> Void
) async -> T

func withUnsafeThrowingContinuation<T>(
    _ body: (UnsafeContinuation<T, any Error>) -> Void
) async throws -> T
