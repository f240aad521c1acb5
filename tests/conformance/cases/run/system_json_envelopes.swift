import Distributed
import Foundation

import Synchronization

typealias DefaultDistributedActorSystem = Mesh

struct Envelope: Codable {
    let callID: UInt64
    let recipient: Mesh.ActorID
    let target: String
    let generics: [String]
    let arguments: [Data]
}
enum Reply: Codable { case value(Data), void, failure(String) }
enum MeshError: DistributedActorSystemError { case noActor(Mesh.ActorID), remote(String), noType(String), tooFewArguments }

final class Mesh: DistributedActorSystem, @unchecked Sendable {
    struct ActorID: Codable, Hashable, Sendable, CustomStringConvertible {
        let node: String, name: String
        var description: String { "\(node)/\(name)" }
    }
    typealias SerializationRequirement = any Codable
    @TaskLocal static var nameHint: String?
    nonisolated(unsafe) static var nodes: [String: Mesh] = [:]

    private struct Weak { weak var actor: (any DistributedActor)? }
    let node: String
    private let lock = NSLock()
    private var actors: [ActorID: Weak] = [:]
    private let counter = Mutex<UInt64>(0)

    convenience init() { self.init(node: "front") }
    init(node: String) { self.node = node; Self.nodes[node] = self }

    func assignID<Act>(_ type: Act.Type) -> ActorID where Act: DistributedActor, Act.ID == ActorID {
        ActorID(node: node, name: Self.nameHint ?? "\(type)".lowercased() + String(lock.withLock { actors.count }))
    }
    func actorReady<Act>(_ actor: Act) where Act: DistributedActor, Act.ID == ActorID { lock.withLock { actors[actor.id] = Weak(actor: actor) } }
    func resignID(_ id: ActorID) { lock.withLock { _ = actors.removeValue(forKey: id) } }
    func resolve<Act>(id: ActorID, as type: Act.Type) throws -> Act? where Act: DistributedActor, Act.ID == ActorID {
        id.node == node ? lock.withLock { actors[id]?.actor } as? Act : nil
    }
    func makeInvocationEncoder() -> InvocationEncoder { .init() }

    func remoteCall<Act, Err, Res>(on actor: Act, target: RemoteCallTarget, invocation: inout InvocationEncoder, throwing: Err.Type, returning: Res.Type) async throws -> Res
    where Act: DistributedActor, Act.ID == ActorID, Err: Error, Res: Codable {
        guard case .value(let data) = try await send(to: actor.id, target, invocation) else { throw MeshError.remote("no value") }
        return try decoder.decode(Res.self, from: data)
    }
    func remoteCallVoid<Act, Err>(on actor: Act, target: RemoteCallTarget, invocation: inout InvocationEncoder, throwing: Err.Type) async throws
    where Act: DistributedActor, Act.ID == ActorID, Err: Error {
        _ = try await send(to: actor.id, target, invocation)
    }

    var decoder: JSONDecoder { let decoder = JSONDecoder(); decoder.userInfo[.actorSystemKey] = self; return decoder }

    private func send(to id: ActorID, _ target: RemoteCallTarget, _ invocation: InvocationEncoder) async throws -> Reply {
        let envelope = Envelope(callID: counter.withLock { $0 += 1; return $0 }, recipient: id, target: target.identifier, generics: invocation.generics, arguments: invocation.arguments)
        print(node, envelope.callID, "->", id, target, invocation.generics, invocation.labels)
        let bytes = try JSONEncoder().encode(envelope)
        let reply: Reply = try await withCheckedThrowingContinuation { continuation in
            Task.detached { await Self.nodes[id.node]!.receive(bytes) { continuation.resume(returning: $0) } }
        }
        if case .failure(let text) = reply { throw MeshError.remote(text) }
        return reply
    }

    private func receive(_ bytes: Data, answer: @escaping @Sendable (Reply) -> Void) async {
        do {
            let envelope = try decoder.decode(Envelope.self, from: bytes)
            guard let actor = lock.withLock({ actors[envelope.recipient]?.actor }) else { throw MeshError.noActor(envelope.recipient) }
            var arguments = InvocationDecoder(system: self, envelope: envelope)
            func run<Act: DistributedActor>(_ recipient: Act) async throws {
                try await executeDistributedTarget(on: recipient, target: RemoteCallTarget(envelope.target), invocationDecoder: &arguments, handler: ResultHandler(answer: answer))
            }
            try await _openExistential(actor, do: run)
        } catch {
            answer(.failure("\(error)"))
        }
    }

    struct InvocationEncoder: DistributedTargetInvocationEncoder {
        typealias SerializationRequirement = any Codable
        var generics: [String] = [], labels: [String] = [], arguments: [Data] = []
        mutating func recordGenericSubstitution<T>(_ type: T.Type) throws { generics.append(_mangledTypeName(type) ?? _typeName(type)) }
        mutating func recordArgument<Value: Codable>(_ argument: RemoteCallArgument<Value>) throws {
            labels.append("\(argument.effectiveLabel) \(argument.name)")
            arguments.append(try JSONEncoder().encode(argument.value))
        }
        mutating func recordReturnType<R: Codable>(_ type: R.Type) throws { labels.append(String(reflecting: type)) }
        mutating func recordErrorType<E: Error>(_ type: E.Type) throws {}
        mutating func doneRecording() throws {}
    }

    final class InvocationDecoder: DistributedTargetInvocationDecoder {
        typealias SerializationRequirement = any Codable
        let decoder: JSONDecoder, envelope: Envelope
        var rest: Array<Data>.Iterator
        init(system: Mesh, envelope: Envelope) { decoder = system.decoder; self.envelope = envelope; rest = envelope.arguments.makeIterator() }
        func decodeGenericSubstitutions() throws -> [Any.Type] {
            try envelope.generics.map { name in guard let type = _typeByName(name) else { throw MeshError.noType(name) }; return type }
        }
        func decodeNextArgument<Argument: Codable>() throws -> Argument {
            guard let data = rest.next() else { throw MeshError.tooFewArguments }
            return try decoder.decode(Argument.self, from: data)
        }
        func decodeErrorType() throws -> Any.Type? { nil }
        func decodeReturnType() throws -> Any.Type? { nil }
    }

    struct ResultHandler: DistributedTargetInvocationResultHandler {
        typealias SerializationRequirement = any Codable
        let answer: @Sendable (Reply) -> Void
        func onReturn<Success: Codable>(value: Success) async throws { answer(.value(try JSONEncoder().encode(value))) }
        func onReturnVoid() async throws { answer(.void) }
        func onThrow<Err: Error>(error: Err) async throws { answer(.failure("\(type(of: error)): \(error)")) }
    }
}

@Resolvable protocol Greeter: DistributedActor where ActorSystem == Mesh {
    distributed func greet(_ name: String) -> String
}
struct Parcel: Codable, Equatable { var weight: Double; var tags: [String] }
enum Refusal: Error { case tooHeavy(by: Double) }

distributed actor Depot: Greeter {
    var watchers: Set<Front> = []
    distributed var watcherCount: Int { watchers.count }
    distributed func greet(_ name: String) -> String { "\(id) greets \(name)" }
    distributed func watch(by front: Front) { watchers.insert(front) }
    distributed func swap<A: Codable & Sendable, B: Codable & Sendable>(_ a: A, with b: B) -> [String] { ["\(b) \(B.self)", "\(a) \(A.self)"] }
}
extension Depot {
    distributed func accept(parcel new: Parcel) async throws -> Int {
        guard new.weight <= 10 else { throw Refusal.tooHeavy(by: new.weight - 10) }
        for watcher in watchers { try await watcher.notify(new) }
        return watchers.count
    }
}

distributed actor Front {
    var depot: Depot?
    var seen: [Parcel] = []
    var proxy: Depot { get throws { try Depot.resolve(id: .init(node: "back", name: "main"), using: actorSystem) } }

    distributed func notify(_ parcel: Parcel) { seen.append(parcel) }

    distributed func start() async throws -> Int {
        depot = Mesh.$nameHint.withValue("main") { Depot(actorSystem: Mesh(node: "back")) }
        try await proxy.watch(by: self)
        try await proxy.watch(by: self)
        return try await proxy.watcherCount
    }

    distributed func ship(_ parcel: Parcel) async throws -> [Parcel] { _ = try await proxy.accept(parcel: parcel); return seen }
    distributed func generic() async throws -> [String] { try await proxy.swap([1: "a"], with: Parcel(weight: 1, tags: [])) + proxy.swap(Int8?.none, with: [2.5]) }

    distributed func throughStub() async throws -> String {
        let greeter: any Greeter = try $Greeter.resolve(id: .init(node: "back", name: "main"), using: actorSystem)
        return try await greeter.greet("stub")
    }

    distributed func afterShutdown() async throws -> String { depot = nil; return try await proxy.greet("late") }
}
