import Distributed

/// Prints each thing that Swift asks of it. It retains only the actors that are published.
final class Spy: DistributedActorSystem, @unchecked Sendable {
    typealias ActorID = Int
    typealias InvocationEncoder = Message
    typealias InvocationDecoder = Message
    typealias ResultHandler = Answer
    typealias SerializationRequirement = Codable

    var published: [Int: any DistributedActor] = [:]
    var count = 0

    func assignID<Act: DistributedActor>(_ type: Act.Type) -> Int where Act.ID == Int {
        count += 1
        if count > 1 { print("assign \(count) to \(type)") }
        return count
    }

    func actorReady<Act: DistributedActor>(_ actor: Act) where Act.ID == Int {
        if actor.id > 1 { print("ready \(actor.id)") }
    }

    func resignID(_ id: Int) { print("resign \(id)") }
    func resolve<Act: DistributedActor>(id: Int, as type: Act.Type) throws -> Act? where Act.ID == Int { nil }
    func makeInvocationEncoder() -> Message { Message() }

    func remoteCall<Act: DistributedActor, Err: Error, Res: Codable>(
        on actor: Act, target: RemoteCallTarget, invocation: inout Message, throwing: Err.Type, returning: Res.Type
    ) async throws -> Res where Act.ID == Int {
        print("call \(Act.self) throwing \(Err.self) returning \(Res.self)")
        return try await deliver(invocation, to: actor.id, target) as! Res
    }

    func remoteCallVoid<Act: DistributedActor, Err: Error>(
        on actor: Act, target: RemoteCallTarget, invocation: inout Message, throwing: Err.Type
    ) async throws where Act.ID == Int {
        print("call \(Act.self) throwing \(Err.self)")
        _ = try await deliver(invocation, to: actor.id, target)
    }

    func deliver(_ message: Message, to id: Int, _ target: RemoteCallTarget) async throws -> Any {
        print("deliver \(target.identifier) as \(target)")
        var message = message
        let answer = Answer()
        try await executeDistributedTarget(on: published[id]!, target: target, invocationDecoder: &message, handler: answer)
        return try answer.outcome.get()
    }
}

struct Missing: Error {}

struct Message: DistributedTargetInvocationEncoder, DistributedTargetInvocationDecoder {
    typealias SerializationRequirement = Codable

    var values: [Any] = []
    var types: [Any.Type] = []

    mutating func recordGenericSubstitution<T>(_ type: T.Type) throws { print("substitution \(type)"); types.append(type) }
    mutating func recordReturnType<R: Codable>(_ type: R.Type) throws { print("returns \(type)") }
    mutating func recordErrorType<E: Error>(_ type: E.Type) throws { print("throws \(type)") }
    mutating func doneRecording() throws { print("done") }

    mutating func recordArgument<Value: Codable>(_ argument: RemoteCallArgument<Value>) throws {
        print("argument \(argument.label ?? "nil") \(argument.effectiveLabel) '\(argument.name)' \(Value.self)")
        values.append(argument.value)
    }

    mutating func decodeGenericSubstitutions() throws -> [Any.Type] { print("decode substitutions"); return types }
    mutating func decodeReturnType() throws -> Any.Type? { print("decode return type"); return nil }
    mutating func decodeErrorType() throws -> Any.Type? { print("decode error type"); return nil }

    mutating func decodeNextArgument<Argument: Codable>() throws -> Argument {
        print("decode \(Argument.self)")
        guard !values.isEmpty, let value = values.removeFirst() as? Argument else { throw Missing() }
        return value
    }
}

struct Broken: Error {}

final class Answer: DistributedTargetInvocationResultHandler {
    typealias SerializationRequirement = Codable

    var outcome: Result<Any, any Error> = .success(())

    func onReturn<Success: Codable>(value: Success) async throws {
        print("return \(Success.self)")
        if value as? String == "break" { throw Broken() }
        outcome = .success(value)
    }

    func onReturnVoid() async throws { print("return") }

    func onThrow<Failure: Error>(error: Failure) async throws {
        print("throw \(Failure.self)")
        outcome = .failure(error)
    }
}
