struct Address { var city: String; let zip: Int }
struct Person { var name: String; var home: Address; var scores: [Int]; var boss: Boss? }
class Boss { var title = "chief"; var loud: String { title.uppercased() } }
final class Owner: Boss {}

@dynamicMemberLookup struct Draft<Model> {
    var model: Model
    var changes = 0
    subscript<T>(dynamicMember path: WritableKeyPath<Model, T>) -> T {
        get { model[keyPath: path] }
        set { model[keyPath: path] = newValue; changes += 1 }
    }
    subscript<T>(dynamicMember path: KeyPath<Model, T>) -> T { model[keyPath: path] }
}
@dynamicMemberLookup struct Bag {
    var values = ["size": 3]
    subscript(dynamicMember name: String) -> Int { get { values[name] ?? -1 } set { values[name] = newValue } }
}

extension Sequence {
    func sorted<V: Comparable>(on path: KeyPath<Element, V>) -> [Element] {
        sorted { $0[keyPath: path] < $1[keyPath: path] }
    }
}
func set<R: AnyObject, V>(_ root: R, _ path: ReferenceWritableKeyPath<R, V>, _ value: V) { root[keyPath: path] = value }

func main() {
    var ann = Person(name: "Ann", home: Address(city: "Oslo", zip: 1), scores: [1, 2, 3], boss: Owner())
    let city = \Person.home.city
    ann[keyPath: city] += "!"
    var index = 1
    let score = \Person.scores[index]
    index = 2
    ann[keyPath: score] = 20
    print(ann[keyPath: city], ann.scores, ann[keyPath: \.boss?.loud] ?? "", type(of: city), type(of: \Person.home.zip))
    let joined = (\Person.home).appending(path: \.city)
    ann[keyPath: joined] = "Rome"
    print(joined == city, score == \Person.scores[1], score == \Person.scores[index], ann.home, city)
    set(ann.boss!, \.title, "head")
    let frozen = ann
    frozen[keyPath: \Person.boss!.title] += "s"
    let columns: [PartialKeyPath<Person>] = [\.name, \.home.zip, \.boss!.title]
    print(columns.map { ann[keyPath: $0] }, columns.map { $0 is WritableKeyPath<Person, String> })
    let labels: [AnyKeyPath: String] = [\Person.name: "name", \Boss.title: "title"]
    print(labels[columns[0]] ?? "", labels[columns[1]] ?? "none", 5[keyPath: \Person.name as AnyKeyPath] == nil)
    print([(3, "c"), (1, "a")].sorted(on: \.0).map(\.1), [2, 1].sorted(on: \.self), Owner()[keyPath: \Boss.loud])
    var draft = Draft(model: ann)
    draft.name = "Bea"
    draft.home.city = "Pisa"
    var bag = Bag()
    bag.size += 1
    print(draft.name, draft.home.zip, draft.changes, draft.scores.count, bag.size, bag.other)
}
