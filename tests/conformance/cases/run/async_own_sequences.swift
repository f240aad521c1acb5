import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Countdown: AsyncSequence, AsyncIteratorProtocol {
    var current: Int

    mutating func next() async -> Int? {
        guard current > 0 else { return nil }
        defer { current -= 1 }
        await Task.yield()
        return current
    }

    func makeAsyncIterator() -> Countdown { self }
}

struct BadLine: Error { let number: Int }

struct Lines: AsyncSequence {
    typealias Element = String
    let text: String

    struct AsyncIterator: AsyncIteratorProtocol {
        var rest: ArraySlice<Substring>
        var number = 0

        mutating func next() async throws -> String? {
            guard let line = rest.popFirst() else { return nil }
            number += 1
            if line.hasPrefix("!") { throw BadLine(number: number) }
            return String(line)
        }
    }

    func makeAsyncIterator() -> AsyncIterator { AsyncIterator(rest: text.split(separator: "\n")[...]) }
}

struct Chunks<Base: AsyncSequence>: AsyncSequence {
    typealias Element = [Base.Element]
    let base: Base
    let size: Int

    struct Iterator: AsyncIteratorProtocol {
        var base: Base.AsyncIterator
        let size: Int

        mutating func next() async rethrows -> [Base.Element]? {
            var chunk: [Base.Element] = []
            while chunk.count < size, let element = try await base.next() { chunk.append(element) }
            return chunk.isEmpty ? nil : chunk
        }
    }

    func makeAsyncIterator() -> Iterator { Iterator(base: base.makeAsyncIterator(), size: size) }
}

extension AsyncSequence {
    func chunks(of size: Int) -> Chunks<Self> { Chunks(base: self, size: size) }
    func collect() async rethrows -> [Element] { try await reduce(into: []) { $0.append($1) } }
}

func evens(below limit: Int) -> some AsyncSequence<Int, Never> {
    Countdown(current: limit - 1).filter { $0.isMultiple(of: 2) }
}

distributed actor Numbers {
    distributed func chunked(_ n: Int) async -> [[Int]] { await Countdown(current: n).chunks(of: 3).collect() }

    distributed func algorithms(_ n: Int) async -> [Int] {
        let numbers = Countdown(current: n)
        print(await numbers.contains(3), await numbers.allSatisfy { $0 > 1 }, await numbers.min() ?? 0, await numbers.max() ?? 0)
        print(await numbers.first { $0 % 4 == 0 } as Any)
        print(await numbers.drop { $0 > 5 }.prefix { $0 > 2 }.collect())
        print(await numbers.compactMap { $0 % 3 == 0 ? "#\($0)" : nil }.collect())
        return await numbers.dropFirst(n - 3).flatMap { Countdown(current: $0) }.prefix(5).collect()
    }

    distributed func parse(_ text: String) async throws -> Int {
        var total = 0
        lines: for try await line in Lines(text: text) {
            guard let value = Int(line) else { continue lines }
            if value < 0 { break }
            total += value
        }
        return total
    }

    distributed func opaque(_ n: Int) async -> [Int] {
        var found: [Int] = []
        for await number in evens(below: n) { found.append(number) }
        let erased: any AsyncSequence<Int, Never> = Countdown(current: 2)
        for await number in erased { found.append(-number) }
        return found
    }

    distributed func checked(_ text: String) async -> String {
        let lengths = Lines(text: text).map { line throws -> Int in
            if line.count > 3 { throw BadLine(number: -1) }
            return line.count
        }
        do { return "\(try await lengths.reduce(0, +))" } catch let error as BadLine { return "bad \(error.number)" } catch { return "?" }
    }
}
