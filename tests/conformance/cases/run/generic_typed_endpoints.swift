import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Endpoint: Codable, Sendable {
    associatedtype Reply: Codable & Sendable = Nothing
    associatedtype Failure: Error = Never
    static var name: String { get }
    func answer(in state: inout State) throws -> Reply
}
extension Endpoint { static var name: String { "\(Self.self)" } }
struct Nothing: Codable {}
struct State { var values: [String: Int] = [:] }
enum Absent: Error { case key(String) }

struct Put: Endpoint {
    let key: String, value: Int
    func answer(in state: inout State) -> Nothing { state.values[key] = value; return Nothing() }
}
struct Get: Endpoint {
    typealias Failure = Absent
    let key: String
    func answer(in state: inout State) throws -> Int { guard let value = state.values[key] else { throw Absent.key(key) }; return value }
}
struct Both<A: Endpoint, B: Endpoint>: Endpoint {
    struct Reply: Codable { let first: A.Reply; let second: B.Reply }
    static var name: String { "\(A.name)+\(B.name)" }
    let first: A, second: B
    func answer(in state: inout State) throws -> Reply { try Reply(first: first.answer(in: &state), second: second.answer(in: &state)) }
}
extension Array: Endpoint where Element: Endpoint {
    func answer(in state: inout State) -> [Element.Reply?] { map { try? $0.answer(in: &state) } }
}
struct Envelope<Body: Codable & Sendable>: Codable { let from: String; let canFail: Bool; let body: Body }

distributed actor Api {
    var state = State()

    distributed func send<E: Endpoint>(_ request: E) throws -> String {
        var draft = state
        let envelope = Envelope(from: E.name, canFail: E.Failure.self != Never.self, body: try request.answer(in: &draft))
        state = draft
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return String(decoding: try encoder.encode(envelope), as: UTF8.self)
    }
}
