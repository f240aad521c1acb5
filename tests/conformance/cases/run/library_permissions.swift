import Distributed

struct Rights: OptionSet, Hashable, Codable, CustomStringConvertible {
    let rawValue: Int
    static let read = Rights(rawValue: 4), write = Rights(rawValue: 2), run = Rights(rawValue: 1)
    static let named: [(Character, Rights)] = [("r", .read), ("w", .write), ("x", .run)]
    var description: String { String(Self.named.map { contains($1) ? $0 : "-" }) }
}

extension Rights {
    init(_ letters: String) { self.init(Self.named.filter { letters.contains($0.0) }.map(\.1)) }
}

struct Denied: Error {
    let missing: Rights
    let path: [Substring]
}

distributed actor Access {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var grants: [[Substring]: [String: Rights]] = [:]
    var roles: [String: Set<String>] = ["admin": ["editor"], "editor": ["viewer"]]

    distributed func change(_ path: String, role: String, _ rule: String) -> String {
        var rights = grants[path.split(separator: "/")]?[role] ?? []
        if rule.first == "-" {
            rights.subtract(Rights(rule))
        } else {
            rights.formUnion(Rights(rule))
        }
        grants[path.split(separator: "/"), default: [:]][role] = rights
        return "\(rights) \(String(rights.rawValue, radix: 8))"
    }

    private func inherited(_ role: String) -> Set<String> {
        roles[role, default: []].reduce([role]) { $0.union(inherited($1)) }
    }

    distributed func require(_ letters: String, on path: String, as role: String) throws -> Rights {
        let steps = path.split(separator: "/")
        let held = (0...steps.count).compactMap { grants[Array(steps.prefix($0))] }
            .flatMap { $0.filter { inherited(role).contains($0.key) }.values }.reduce(Rights()) {
                $0.union($1)
            }
        guard held.isSuperset(of: Rights(letters)) else {
            throw Denied(missing: Rights(letters).subtracting(held), path: steps)
        }
        return held
    }
}
