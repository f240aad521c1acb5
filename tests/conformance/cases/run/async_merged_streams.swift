import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Event: Equatable { case tick(Int), quote(String, Double), closed }

func merge<Value: Sendable>(_ streams: AsyncStream<Value>...) -> AsyncStream<Value> {
    AsyncStream { continuation in
        let task = Task {
            await withTaskGroup(of: Void.self) { group in
                for stream in streams {
                    group.addTask { for await value in stream { continuation.yield(value) } }
                }
            }
            continuation.finish()
        }
        continuation.onTermination = { _ in task.cancel() }
    }
}

extension AsyncStream where Element: Sendable {
    init<Base: AsyncSequence>(_ base: Base) where Base.Element == Element {
        var iterator = base.makeAsyncIterator()
        self.init { try? await iterator.next() }
    }

    static func timed(_ values: [Element], every interval: Duration, offset: Duration = .zero) -> Self {
        .init(bufferingPolicy: .unbounded) { continuation in
            Task {
                let clock = ContinuousClock()
                var deadline = clock.now.advanced(by: offset)
                for value in values {
                    deadline += interval
                    try await clock.sleep(until: deadline, tolerance: .zero)
                    continuation.yield(value)
                }
                continuation.finish()
            }
        }
    }
}

distributed actor Feeds {
    distributed func interleaved() async -> [String] {
        let ticks = AsyncStream.timed([1, 2, 3], every: .milliseconds(100)).map(Event.tick)
        let quotes = AsyncStream.timed([1.5, 2.5], every: .milliseconds(100), offset: .milliseconds(50)).map { Event.quote("X", $0) }
        var lines: [String] = []
        for await event in merge(AsyncStream(ticks), AsyncStream(quotes)) { lines.append(String(describing: event)) }
        return lines
    }

    distributed func inferred(_ n: Int) async -> Int {
        let squares = AsyncStream { continuation in
            for i in 0..<n { continuation.yield(i * i) }
            continuation.finish()
        }
        let doubled = await withCheckedContinuation { continuation in
            Task {
                let sum = await squares.reduce(0, +)
                continuation.resume(returning: sum * 2)
            }
        }
        let (signals, signal) = AsyncStream<Void>.makeStream()
        signal.yield()
        signal.yield(())
        signal.finish()
        var count = 0
        for await _ in signals { count += 1 }
        return doubled + count
    }
}
