import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Retryable: Error { var delay: Duration? { get } }
protocol Coded { var code: Int { get } }
enum Network: Retryable, Coded, CaseIterable {
    case timeout, refused
    var delay: Duration? { self == .timeout ? .milliseconds(250) : nil }
    var code: Int { 500 + Self.allCases.firstIndex(of: self)! }
}
struct Wrapped: Error, CustomStringConvertible {
    let context: String
    let cause: any Error
    var description: String { "\(context): \(cause)" }
}
class StorageError: Error, @unchecked Sendable { var path: String; init(path: String) { self.path = path } }
final class DiskFull: StorageError, Coded, @unchecked Sendable { let code = 28 }

extension Error {
    var root: any Error { (self as? Wrapped)?.cause.root ?? self }
}
func within<T>(_ context: String, _ body: () throws -> T) throws(Wrapped) -> T {
    do { return try body() } catch { throw Wrapped(context: context, cause: error) }
}

distributed actor Jobs {
    private func work(_ kind: Int) throws -> Int {
        let errors: [any Error] = [Network.timeout, Network.refused, DiskFull(path: "/d"), StorageError(path: "/e"), CancellationError()]
        if errors.indices.contains(kind) { throw errors[kind] }
        return kind
    }

    distributed func triage(_ kinds: [Int]) -> [String] {
        kinds.map { kind in Result { try within("job") { try within("step \(kind)") { try work(kind) } } } }.map { result in
            guard case .failure(let error) = result else { return "done \(try! result.get())" }
            switch error.root {
            case let error as any Retryable where error.delay != nil: return "retry in \(error.delay!)"
            case let error as StorageError & Coded: return "\(error.path) \(error.code)"
            case let error as Coded: return "code \(error.code)"
            case is StorageError: return "storage"
            default: return "\(error)"
            }
        }
    }

    distributed func run(_ kind: Int) throws -> Int { try within("run") { try work(kind) } }
}
