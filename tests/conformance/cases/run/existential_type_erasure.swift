import Distributed

protocol Repository<Model> {
    associatedtype Model: Identifiable
    var all: [Model] { get }
    mutating func save(_ model: Model)
}

extension Repository {
    func find(_ id: Model.ID) -> Model? { all.first { $0.id == id } }
}

struct ArrayRepository<Model: Identifiable>: Repository {
    private(set) var all: [Model] = []
    mutating func save(_ model: Model) {
        if let index = all.firstIndex(where: { $0.id == model.id }) { all[index] = model } else { all.append(model) }
    }
}

private class BoxBase<Model: Identifiable> {
    var all: [Model] { fatalError("abstract") }
    func save(_ model: Model) { fatalError("abstract") }
    func copy() -> BoxBase { fatalError("abstract") }
}

private final class Box<R: Repository>: BoxBase<R.Model> {
    var base: R
    init(_ base: R) { self.base = base }
    override var all: [R.Model] { base.all }
    override func save(_ model: R.Model) { base.save(model) }
    override func copy() -> BoxBase<R.Model> { Box(base) }
}

struct AnyRepository<Model: Identifiable>: Repository {
    private var box: BoxBase<Model>
    init<R: Repository>(_ base: R) where R.Model == Model { box = Box(base) }
    var all: [Model] { box.all }
    mutating func save(_ model: Model) {
        if !isKnownUniquelyReferenced(&box) { box = box.copy() }
        box.save(model)
    }
}

struct User: Identifiable { let id: Int; var name: String }

distributed actor Users {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func run() -> [String] {
        var erased = AnyRepository(ArrayRepository<User>())
        erased.save(User(id: 1, name: "Ann"))
        var copy = erased
        copy.save(.init(id: 1, name: "Bob"))
        var existential: any Repository<User> = copy
        existential.save(User(id: 2, name: "Cy"))
        return [erased.find(1)?.name, copy.find(1)?.name, copy.find(2)?.name].compactMap { $0 }
            + existential.all.map(\.name)
    }
}
