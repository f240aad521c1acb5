import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Employee: Codable {
    let name: String
    var salary: Int
    private(set) var reports: [Employee]
    weak var manager: Employee?

    private enum CodingKeys: String, CodingKey { case name, salary = "pay", reports }
    init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        name = try values.decode(String.self, forKey: .name)
        salary = try values.decodeIfPresent(Int.self, forKey: .salary) ?? 100
        reports = try values.decodeIfPresent([Employee].self, forKey: .reports) ?? []
        reports.forEach { $0.manager = self }
    }
    deinit { print("goodbye \(name)") }

    var everyone: [Employee] { [self] + reports.flatMap(\.everyone) }
    var chain: some Sequence<Employee> { sequence(first: self, next: \.manager) }
    func release(_ other: Employee) {
        guard let index = reports.firstIndex(where: { $0 === other }) else { return }
        other.reports.forEach { $0.manager = self }
        reports.replaceSubrange(index...index, with: other.reports)
    }
    func outline(depth: Int = 0) -> String {
        ([String(repeating: "  ", count: depth) + "\(name) (\(everyone.map(\.salary).reduce(0, +)))"] + reports.map { $0.outline(depth: depth + 1) }).joined(separator: "\n")
    }
}

distributed actor Company {
    var head: Employee!
    subscript(name: String) -> Employee? { head.everyone.first { $0.name == name } }

    distributed func load(_ json: String) throws -> String {
        head = try JSONDecoder().decode(Employee.self, from: Data(json.utf8))
        return head.outline()
    }

    distributed func sharedManager(_ first: String, _ second: String) -> String? {
        guard let a = self[first], let b = self[second] else { return nil }
        let above = Set(a.chain.map(ObjectIdentifier.init))
        return b.chain.first { above.contains(ObjectIdentifier($0)) }?.name
    }

    distributed func dismiss(_ name: String) -> Employee {
        if let leaving = self[name] { leaving.manager?.release(leaving) }
        print("done")
        head.reports.last?.salary *= 2
        return head
    }
}
