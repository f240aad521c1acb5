import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Address: Codable, Equatable { var city: String; var zip: Int? }
struct Profile: Codable, Equatable { var name: String; var home: Address; var scores: [Int] }

struct Lens<Whole, Part> {
    let get: (Whole) -> Part
    let set: (inout Whole, Part) -> Void
    func then<Inner>(_ other: Lens<Part, Inner>) -> Lens<Whole, Inner> {
        .init(get: { other.get(get($0)) }, set: { whole, inner in
            var part = get(whole)
            other.set(&part, inner)
            set(&whole, part)
        })
    }
    func modifying(_ change: @escaping (Part) -> Part) -> (inout Whole) -> Void { { set(&$0, change(get($0))) } }
}
extension Lens {
    init(_ path: WritableKeyPath<Whole, Part>) { self.init(get: { $0[keyPath: path] }, set: { $0[keyPath: path] = $1 }) }
}

struct Field<Root> {
    let difference: (Root, Root) -> String?
    init<Value: Equatable>(_ name: String, _ path: KeyPath<Root, Value>) {
        difference = { old, new in old[keyPath: path] == new[keyPath: path] ? nil : "\(name): \(String(reflecting: old[keyPath: path])) -> \(String(reflecting: new[keyPath: path]))" }
    }
}

func == <Root, Value: Equatable>(path: KeyPath<Root, Value>, value: Value) -> (Root) -> Bool { { $0[keyPath: path] == value } }

distributed actor Profiles {
    static let fields: [Field<Profile>] = [Field("name", \.name), Field("city", \.home.city), Field("zip", \.home.zip), Field("best", \.scores.first), Field("count", \.scores.count)]

    distributed func tidy(_ profile: Profile) -> [String] {
        let home = Lens(\Profile.home)
        let edits = [
            home.then(Lens(\.city)).modifying { $0.capitalized },
            home.then(Lens(\.zip)).modifying { $0 ?? 0 },
            Lens(\Profile.scores).modifying { Set($0).sorted(by: >) },
        ]
        let new = edits.reduce(into: profile) { $1(&$0) }
        return Self.fields.compactMap { $0.difference(profile, new) }
    }

    distributed func living(in city: String, among all: [Profile]) -> [String] { all.filter(\.home.city == city).map(\.name) }
}
