// An actor system between two processes, which exchange a line of JSON for each call and reply.

import Distributed
import Foundation

struct _Request: Codable {
    var target = ""
    var types: [String] = []
    var arguments: [Data] = []
}

struct _Reply: Codable {
    var value: Data?
    var failure: String?
}

struct _Failure: Error { var reason: String }

func _send(_ message: some Encodable) throws {
    try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(message) + [10])
}

func _receive<T: Decodable>() throws -> T? {
    try readLine().map { try JSONDecoder().decode(T.self, from: Data($0.utf8)) }
}

// It takes the library's name, so that a case is valid Swift without it.
typealias LocalTestingDistributedActorSystem = _Relay

final class _Relay: DistributedActorSystem {
    typealias ActorID = Int
    typealias SerializationRequirement = Codable
    typealias InvocationDecoder = Invocation

    struct Invocation: DistributedTargetInvocationEncoder, DistributedTargetInvocationDecoder {
        typealias SerializationRequirement = Codable
        var request = _Request()

        mutating func recordGenericSubstitution<T>(_ type: T.Type) throws {
            request.types.append(_mangledTypeName(type)!)
        }
        mutating func recordArgument<V: Codable>(_ argument: RemoteCallArgument<V>) throws {
            request.arguments.append(try JSONEncoder().encode(argument.value))
        }
        mutating func recordReturnType<R: Codable>(_ type: R.Type) throws {}
        mutating func recordErrorType<E: Error>(_ type: E.Type) throws {}
        mutating func doneRecording() throws {}
        mutating func decodeGenericSubstitutions() throws -> [Any.Type] {
            request.types.compactMap(_typeByName)
        }
        mutating func decodeNextArgument<V: Codable>() throws -> V {
            try JSONDecoder().decode(V.self, from: request.arguments.removeFirst())
        }
        mutating func decodeErrorType() throws -> Any.Type? { nil }
        mutating func decodeReturnType() throws -> Any.Type? { nil }
    }

    struct ResultHandler: DistributedTargetInvocationResultHandler {
        typealias SerializationRequirement = Codable

        func onReturn<V: Codable>(value: V) async throws {
            try _send(_Reply(value: JSONEncoder().encode(value)))
        }
        func onReturnVoid() async throws { try _send(_Reply()) }
        func onThrow<E: Error>(error: E) async throws { try _send(_Reply(failure: "\(error)")) }
    }

    func resolve<A: DistributedActor>(id: Int, as type: A.Type) throws -> A? where A.ID == Int { nil }
    func assignID<A: DistributedActor>(_ type: A.Type) -> Int where A.ID == Int { 0 }
    func actorReady<A: DistributedActor>(_ actor: A) where A.ID == Int {}
    func resignID(_ id: Int) {}
    func makeInvocationEncoder() -> Invocation { Invocation() }

    func remoteCall<A: DistributedActor, E: Error, R: Codable>(
        on actor: A, target: RemoteCallTarget, invocation: inout Invocation, throwing: E.Type,
        returning: R.Type
    ) async throws -> R where A.ID == Int {
        try JSONDecoder().decode(R.self, from: exchange(target, invocation) ?? Data())
    }

    func remoteCallVoid<A: DistributedActor, E: Error>(
        on actor: A, target: RemoteCallTarget, invocation: inout Invocation, throwing: E.Type
    ) async throws where A.ID == Int {
        _ = try exchange(target, invocation)
    }

    private func exchange(_ target: RemoteCallTarget, _ invocation: Invocation) throws -> Data? {
        var request = invocation.request
        request.target = target.identifier
        try _send(request)
        let reply = try _receive() ?? _Reply(failure: "the callee has crashed")
        if let failure = reply.failure { throw _Failure(reason: failure) }
        return reply.value
    }

    func serve(_ actor: some DistributedActor) async throws {
        while let request: _Request = try _receive() {
            var invocation = Invocation(request: request)
            do {
                try await executeDistributedTarget(
                    on: actor, target: .init(request.target), invocationDecoder: &invocation,
                    handler: ResultHandler())
            } catch {
                try _send(_Reply(failure: "\(error)"))
            }
        }
    }

    func call(_ calls: () async throws -> Void) async {
        do { try await calls() } catch {
            FileHandle.standardError.write(Data("\(error)".utf8))
            exit(1)
        }
    }
}

func remote<A: DistributedActor>(_ type: A.Type) throws -> A where A.ActorSystem == _Relay {
    try A.resolve(id: 0, using: _Relay())
}
