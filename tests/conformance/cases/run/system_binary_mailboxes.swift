import Distributed
import Foundation

typealias DefaultDistributedActorSystem = Wire

protocol Packed: Sendable {
    func pack(into bytes: inout [UInt8])
    init(unpacking bytes: inout ArraySlice<UInt8>) throws
}
struct Truncated: DistributedActorSystemError {}
extension Int: Packed {
    func pack(into bytes: inout [UInt8]) { bytes += (0..<4).map { UInt8(truncatingIfNeeded: self >> (8 * $0)) } }
    init(unpacking bytes: inout ArraySlice<UInt8>) throws {
        guard bytes.count >= 4 else { throw Truncated() }
        self = Int(Int32(bitPattern: (0..<4).reduce(0) { $0 | UInt32(bytes.removeFirst()) << (8 * UInt32($1)) }))
    }
}
extension String: Packed {
    func pack(into bytes: inout [UInt8]) { utf8.count.pack(into: &bytes); bytes += utf8 }
    init(unpacking bytes: inout ArraySlice<UInt8>) throws {
        let count = try Int(unpacking: &bytes)
        self.init(decoding: bytes.prefix(count), as: UTF8.self)
        bytes = bytes.dropFirst(count)
    }
}
extension Array: Packed where Element: Packed {
    func pack(into bytes: inout [UInt8]) { count.pack(into: &bytes); forEach { $0.pack(into: &bytes) } }
    init(unpacking bytes: inout ArraySlice<UInt8>) throws { self = try (0..<Int(unpacking: &bytes)).map { _ in try Element(unpacking: &bytes) } }
}

struct Letter: Sendable { let to: Int; let bytes: [UInt8]; let reply: CheckedContinuation<[UInt8], any Error> }

final class Wire: DistributedActorSystem, @unchecked Sendable {
    typealias ActorID = Int
    typealias InvocationDecoder = Reader
    typealias ResultHandler = Handler
    typealias SerializationRequirement = Packed
    private var actors: [Int: any DistributedActor] = [:]
    private var lastID = 0
    private let (inbox, outbox) = AsyncStream.makeStream(of: Letter.self)
    var dropsLastByte = false

    init() {
        Task { [inbox, weak self] in
            for await letter in inbox { await self?.deliver(letter) }
        }
    }

    private func deliver(_ letter: Letter) async {
        do {
            var decoder = Reader(bytes: letter.bytes.dropLast(dropsLastByte ? 1 : 0))
            let target = try RemoteCallTarget(String(unpacking: &decoder.bytes))
            try await executeDistributedTarget(on: actors[letter.to]!, target: target, invocationDecoder: &decoder, handler: Handler(reply: letter.reply))
        } catch { letter.reply.resume(throwing: error) }
    }

    func assignID<Act: DistributedActor>(_: Act.Type) -> Int where Act.ID == Int { lastID += 1; return lastID }
    func actorReady<Act: DistributedActor>(_ actor: Act) where Act.ID == Int { actors[actor.id] = actor }
    func resignID(_ id: Int) {}
    func resolve<Act: DistributedActor>(id: Int, as _: Act.Type) throws -> Act? where Act.ID == Int { nil }
    func makeInvocationEncoder() -> Writer { Writer() }

    private func exchange(_ id: Int, _ target: RemoteCallTarget, _ writer: Writer) async throws -> [UInt8] {
        var bytes: [UInt8] = []
        target.identifier.pack(into: &bytes)
        print(target.identifier, writer.bytes)
        return try await withCheckedThrowingContinuation { outbox.yield(Letter(to: id, bytes: bytes + writer.bytes, reply: $0)) }
    }
    func remoteCall<Act: DistributedActor, Err: Error, Res: Packed>(on actor: Act, target: RemoteCallTarget, invocation: inout Writer, throwing: Err.Type, returning: Res.Type) async throws -> Res where Act.ID == Int {
        var bytes = try await exchange(actor.id, target, invocation)[...]
        return try Res(unpacking: &bytes)
    }
    func remoteCallVoid<Act: DistributedActor, Err: Error>(on actor: Act, target: RemoteCallTarget, invocation: inout Writer, throwing: Err.Type) async throws where Act.ID == Int {
        _ = try await exchange(actor.id, target, invocation)
    }
}

struct Writer: DistributedTargetInvocationEncoder {
    typealias SerializationRequirement = Packed
    var bytes: [UInt8] = []
    mutating func recordGenericSubstitution<T>(_ type: T.Type) throws {}
    mutating func recordArgument<Value: Packed>(_ argument: RemoteCallArgument<Value>) throws { argument.value.pack(into: &bytes) }
    mutating func recordReturnType<R: Packed>(_ type: R.Type) throws {}
    mutating func recordErrorType<E: Error>(_ type: E.Type) throws {}
    mutating func doneRecording() throws {}
}
struct Reader: DistributedTargetInvocationDecoder {
    typealias SerializationRequirement = Packed
    var bytes: ArraySlice<UInt8>
    mutating func decodeGenericSubstitutions() throws -> [Any.Type] { [] }
    mutating func decodeNextArgument<Argument: Packed>() throws -> Argument { try Argument(unpacking: &bytes) }
    mutating func decodeErrorType() throws -> Any.Type? { nil }
    mutating func decodeReturnType() throws -> Any.Type? { nil }
}
struct Handler: DistributedTargetInvocationResultHandler {
    typealias SerializationRequirement = Packed
    let reply: CheckedContinuation<[UInt8], any Error>
    func onReturn<Success: Packed>(value: Success) async throws { var bytes: [UInt8] = []; value.pack(into: &bytes); reply.resume(returning: bytes) }
    func onReturnVoid() async throws { reply.resume(returning: []) }
    func onThrow<Err: Error>(error: Err) async throws { reply.resume(throwing: error) }
}

distributed actor Shelf {
    var words: [String] = []
    distributed func put(_ word: String, copies: Int) { words += repeatElement(word, count: copies) }
    distributed func lengths(over least: Int) -> [Int] { words.map(\.count).filter { $0 > least } }
}

distributed actor Client {
    let shelf: Shelf

    init(actorSystem: Wire) throws {
        self.actorSystem = actorSystem
        shelf = try .resolve(id: Shelf(actorSystem: actorSystem).id, using: actorSystem)
    }

    distributed func store(_ words: [String]) async throws -> [Int] {
        for word in words { try await shelf.put(word, copies: 2) }
        return try await shelf.lengths(over: -1)
    }

    distributed func damaged() async -> String {
        actorSystem.dropsLastByte = true
        defer { actorSystem.dropsLastByte = false }
        do { return try await "\(shelf.lengths(over: 0))" } catch { return "\(error)" }
    }
}
