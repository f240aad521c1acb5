import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Request: Codable { let user: String; let roles: Set<String>; let path: String; let hour: Int }
enum Verdict: Codable, Equatable { case allow, deny(reason: String), abstain }

protocol Policy: Sendable { func decide(_ request: Request) -> Verdict }
protocol Composite: Policy { var parts: [any Policy] { get } }

struct Role: Policy, Hashable { let name: String; func decide(_ request: Request) -> Verdict { request.roles.contains(name) ? .allow : .abstain } }
struct Hours: Policy { let open: Range<Int>; func decide(_ request: Request) -> Verdict { open ~= request.hour ? .abstain : .deny(reason: "closed") } }
struct Custom: Policy { let rule: @Sendable (Request) -> Verdict; func decide(_ request: Request) -> Verdict { rule(request) } }
struct FirstOf: Composite {
    let parts: [any Policy]
    init(_ parts: any Policy...) { self.parts = parts }
    func decide(_ request: Request) -> Verdict { parts.lazy.map { $0.decide(request) }.first { $0 != .abstain } ?? .abstain }
}
struct Under<Inner: Policy>: Composite {
    let prefix: String, inner: Inner
    var parts: [any Policy] { [inner] }
    func decide(_ request: Request) -> Verdict { request.path.hasPrefix(prefix) ? inner.decide(request) : .abstain }
}
extension Policy {
    func under(_ prefix: String) -> some Policy { Under(prefix: prefix, inner: self) }
    var leaves: [any Policy] { (self as? any Composite)?.parts.flatMap(\.leaves) ?? [self] }
}
extension Policy where Self == Role { static func role(_ name: String) -> Role { Role(name: name) } }

distributed actor Gate {
    let policy: any Policy = FirstOf(
        .role("admin"), Hours(open: 8..<18), Role(name: "editor").under("/docs"),
        Custom { $0.path == "/home/\($0.user)" ? .allow : .deny(reason: "no rule for \($0.path)") })

    distributed func decide(_ requests: [Request]) -> [Verdict] { requests.map(policy.decide) }

    distributed func inventory() -> [String] {
        let distinct = Set(policy.leaves.compactMap { ($0 as? any Hashable).map { AnyHashable($0) } })
        return policy.leaves.map { String(describing: type(of: $0)) } + distinct.map(\.description).sorted()
    }
}
