import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Overheat: Error { let degrees: Int }

func drain<S: AsyncSequence>(_ sequence: S) async rethrows -> [S.Element] {
    var all: [S.Element] = []
    for try await element in sequence { all.append(element) }
    return all
}

actor Source {
    var remaining: [Int]
    init(_ values: [Int]) { remaining = values }
    func take() -> Int? { remaining.isEmpty ? nil : remaining.removeFirst() }
}

distributed actor Sensors {
    distributed func buffered(_ policy: String, size: Int) async -> [Int] {
        let chosen: AsyncStream<Int>.Continuation.BufferingPolicy =
            switch policy {
            case "oldest": .bufferingOldest(size)
            case "newest": .bufferingNewest(size)
            default: .unbounded
            }
        let (stream, continuation) = AsyncStream<Int>.makeStream(bufferingPolicy: chosen)
        continuation.onTermination = { print("terminated: \($0)") }
        for value in 1...4 {
            switch continuation.yield(value) {
            case .enqueued(let remaining): print("enqueued, \(remaining) left")
            case .dropped(let dropped): print("dropped \(dropped)")
            case .terminated: print("terminated")
            @unknown default: break
            }
        }
        continuation.finish()
        print(continuation.yield(5))
        return await drain(stream)
    }

    distributed func abandoned() async -> Int {
        var kept: AsyncStream<Int>.Continuation?
        var total = 0
        do {
            let stream = AsyncStream<Int> { continuation in
                kept = continuation
                continuation.onTermination = { reason in print("stream ended, cancelled: \(reason == .cancelled)") }
                (1...9).forEach { continuation.yield($0) }
            }
            for await value in stream {
                total += value
                if total > 5 { break }
            }
            print("left the loop")
        }
        if case .terminated? = kept?.yield(0) { print("nobody listens") }
        return total
    }

    distributed func cancelled() async -> [Int] {
        let (stream, continuation) = AsyncStream.makeStream(of: Int.self)
        continuation.onTermination = { @Sendable reason in print("reason \(reason)") }
        continuation.yield(1)
        let reader = Task { await drain(stream) }
        try? await Task.sleep(for: .milliseconds(50))
        reader.cancel()
        return await reader.value
    }

    distributed func unfolded(_ values: [Int]) async throws -> [Int] {
        let source = Source(values)
        let stream = AsyncThrowingStream<Int, Error> {
            guard let next = await source.take() else { return nil }
            if next > 100 { throw Overheat(degrees: next) }
            return next
        }
        return try await drain(stream)
    }

    distributed func failing() async -> String {
        let (stream, continuation) = AsyncThrowingStream.makeStream(of: String.self)
        continuation.onTermination = { termination in
            if case .finished(let error?) = termination { print("finished with \(error)") }
        }
        continuation.yield(with: .success("a"))
        continuation.finish(throwing: Overheat(degrees: 120))
        var iterator = stream.makeAsyncIterator()
        var text = ""
        for _ in 0..<3 {
            do { text += try await iterator.next() ?? "nil" } catch { text += "!" }
        }
        return text
    }
}
