import Distributed
import Foundation

class Employee: Codable, @unchecked Sendable {
    let id: Int
    var name: String
    init(id: Int, name: String) { self.id = id; self.name = name }
    var summary: String { "#\(id) \(name)" }
}

class Manager: Employee {
    var reports: [String]
    private enum CodingKeys: String, CodingKey { case reports }

    init(id: Int, name: String, reports: [String]) {
        self.reports = reports
        super.init(id: id, name: name)
    }

    required init(from decoder: Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        reports = try container.decode([String].self, forKey: .reports)
        try super.init(from: decoder)
    }

    override func encode(to encoder: Encoder) throws {
        try super.encode(to: encoder)
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(reports, forKey: .reports)
    }

    override var summary: String { super.summary + " manages \(reports.count)" }
}

final class Intern: Employee { var school = "none" }

struct Tagged: Decodable {
    let employee: Employee
    enum Keys: CodingKey { case kind }
    static let types: [String: Employee.Type] = ["manager": Manager.self, "intern": Intern.self]

    init(from decoder: Decoder) throws {
        let kind = try decoder.container(keyedBy: Keys.self).decodeIfPresent(String.self, forKey: .kind)
        employee = try (kind.flatMap { Self.types[$0] } ?? Employee.self).init(from: decoder)
    }
}

distributed actor Staff {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func echo(_ manager: Manager) -> Employee {
        manager.name += "!"
        return manager
    }

    distributed func roundTrip() throws -> [String] {
        let json = #"[{"id":1,"name":"A"},{"id":2,"name":"B","kind":"intern"},{"id":3,"name":"C","kind":"manager","reports":["A"]}]"#
        let all = try JSONDecoder().decode([Tagged].self, from: Data(json.utf8)).map(\.employee)
        return all.map { "\(type(of: $0)) \($0.summary)" }
    }
}
