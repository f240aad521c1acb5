import Distributed

struct Form: Codable { var name: String; var age: Int; var email: String? }

struct Rule<Value> {
    let message: String
    let holds: (Value) -> Bool

    static func && (a: Rule, b: Rule) -> Rule {
        Rule(message: "\(a.message) and \(b.message)") { a.holds($0) && b.holds($0) }
    }
    static prefix func ! (rule: Self) -> Self { .init(message: "not \(rule.message)") { !rule.holds($0) } }
    var optional: Rule<Value?> { .init(message: message) { $0.map(holds) ?? true } }
}

extension Rule where Value: Collection {
    static var empty: Rule { Rule(message: "empty", holds: \.isEmpty) }
    static func containing(_ element: Value.Element) -> Rule where Value.Element: Equatable {
        Rule(message: "containing \(element)") { $0.contains(element) }
    }
}

extension Rule where Value: Comparable {
    static func within(_ range: some RangeExpression<Value>) -> Rule { Rule(message: "in \(range)", holds: range.contains) }
}

@resultBuilder
enum Checks<Root> {
    typealias Check = (Root) -> String?
    static func buildExpression<V>(_ entry: (String, KeyPath<Root, V>, Rule<V>)) -> [Check] {
        [{ entry.2.holds($0[keyPath: entry.1]) ? nil : "\(entry.0) must be \(entry.2.message)" }]
    }
    static func buildBlock(_ parts: [Check]...) -> [Check] { Array(parts.joined()) }
    static func buildOptional(_ part: [Check]?) -> [Check] { part ?? [] }
}

struct Validator<Root> {
    let checks: [(Root) -> String?]
    init(@Checks<Root> _ make: () -> [(Root) -> String?]) { checks = make() }
    func callAsFunction(_ root: Root) -> [String] { checks.compactMap { $0(root) } }
}

distributed actor Signup {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var isStrict = true

    distributed func check(_ form: Form) -> [String] {
        let validate = Validator<Form> {
            ("name", \Form.name, !Rule<String>.empty)
            ("age", \Form.age, Rule.within(0...150))
            if isStrict { ("email", \Form.email, (Rule<String>.containing("@") && !.empty).optional) }
        }
        return validate(form)
    }
}
