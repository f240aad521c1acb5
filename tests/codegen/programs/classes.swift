final class Tracer {
    let name: String
    init(_ name: String) { self.name = name; print("make", name) }
    deinit { print("free", name) }
}

protocol Named { static var kind: String { get }; init(name: String); func twin() -> Self }
extension Named {
    var introduction: String { "\(Self.self) \(type(of: self).kind)" }
    static func anonymous() -> Self { Self(name: "?") }
}

class Animal: Named, Hashable {
    class var kind: String { "animal" }
    static var count = 0
    var name: String { didSet { print("renamed from", oldValue) } }
    var legs = 4
    var tags: [String] = []
    let fur = Tracer("fur")
    required init(name: String) { self.name = name; Self.count += 1 }
    convenience init() { self.init(name: Self.kind) }
    convenience init?(code: Int) { if code < 0 { return nil }; self.init(name: "#\(code)") }
    class func make() -> Self { self.init(name: "made " + kind) }
    func twin() -> Self { Self(name: name + "2") }
    func speak(times: Int = 1) -> String { "... x\(times)" }
    func friend() -> Animal? { nil }
    func meet(_ other: Dog) throws -> String { "animal meets" }
    func feed(_ n: Int) -> String { "int" }
    func feed(_ s: String) -> String { "string" }
    func pair<T>(_ value: T) -> String { "animal \(value)" }
    subscript(index: Int) -> String { get { tags[index] } set { tags.append(newValue) } }
    static func == (a: Animal, b: Animal) -> Bool { a.name == b.name }
    func hash(into hasher: inout Hasher) { hasher.combine(name) }
    deinit { print("deinit Animal", name) }
}

class Dog: Animal {
    override class var kind: String { "dog/" + super.kind }
    let collar = Tracer("collar")
    override var name: String { willSet { print("dog will be", newValue) } didSet { print("dog is", name) } }
    override var legs: Int { get { super.legs - 1 } set { super.legs = newValue * 2 } }
    override func speak(times: Int = 2) -> String { "woof " + super.speak(times: times) }
    override func friend() -> Dog { self }
    override func meet(_ other: Animal?) -> String { "dog meets" }
    override func feed(_ s: String) -> String { "dog string" }
    override func pair<U>(_ value: U) -> String { "dog \(U.self)" }
    override subscript(index: Int) -> String { get { super[index] + "!" } set { super[index] = newValue + "?" } }
    deinit { print("deinit Dog") }
}

final class Puppy: Dog, CustomStringConvertible {
    let age: Int
    init(age: Int) { self.age = age; super.init(name: Tracer("argument").name); name = "pup" }
    required convenience init(name: String) { self.init(age: name.count) }
    var description: String { "Puppy(\(age))" }
}

struct Refusal: Error {}
class Base {
    let first: Tracer
    init(step: Int) throws {
        if step == 1 { throw Refusal() }
        first = Tracer("first")
        if step == 2 { throw Refusal() }
    }
    deinit { print("deinit Base") }
}
class Picky: Base {
    let second = Tracer("second")
    init?(at step: Int) throws {
        if step == 0 { return nil }
        try super.init(step: step)
        if step == 3 { return nil }
    }
    deinit { print("deinit Picky") }
}

class Box<T> {
    var items: [T]
    init(_ items: [T]) { self.items = items }
    func add(_ item: T) { items.append(item) }
}
class Logged<E>: Box<E> { override func add(_ item: E) { print("add", item); super.add(item) } }
final class Evens: Logged<Int> { override func add(_ item: Int) { if item % 2 == 0 { super.add(item) } } }
class Plain { var n = 1 }
class Plainer: Plain { var m: Int; init(m: Int) { self.m = m } }

protocol Walker: AnyObject { func walk() -> String }
extension Walker { var own: String { "\(Self.self)" } }
extension Dog: Walker { func walk() -> String { "walks " + name } }

func build<T: Named>(_ type: T.Type) -> T { type.init(name: type.kind) }
func names<T: Animal>(_ all: [T]) -> [String] { all.map { $0.speak() + T.kind } }

func dispatch() throws {
    let dog = Dog()
    let animal: Animal = dog
    print(animal.speak(), dog.speak(), animal.legs, animal.friend()?.name ?? "-", try animal.meet(dog))
    animal.legs += 2
    animal.name = "rex"
    animal[0] = "a"
    print(animal.legs, animal[0], animal.feed(1), animal.feed("x"), animal.pair(1.5))
    print(type(of: animal), animal is Dog, animal is Puppy, animal as? any Walker != nil, animal === dog)
    print(String(describing: animal).hasSuffix(".Dog"), animal.introduction, dog.introduction)
    let walker: any Animal & Walker = dog
    print(walker.walk(), walker.name, walker.own, (walker as Animal).speak(), names([dog]))
    let copy: Dog = dog.twin()
    print(Set([dog, copy, animal]).count, dog == copy)
}

func metatypes() {
    for kind in [Dog.self, Puppy.self, Animal.self] {
        let made = kind.make()
        print(kind, kind.kind, type(of: made), made.name, kind is Dog.Type, kind == Dog.self)
        print(type(of: build(kind)))
    }
    let named: any Named.Type = Dog.self as Animal.Type
    print(named.anonymous().introduction)
    print(Dog(code: -1) == nil, Puppy(code: 3) as Any, Animal.count)
    let things: [Any] = [Puppy(age: 1) as Animal, 3]
    for case let dog as Dog in things { print(dog, dog as Walker is Puppy, (dog as AnyObject) is Animal) }
}

func main() {
    try! dispatch()
    metatypes()
    for step in 0...4 { print(step, (try? Picky(at: step)) != nil) }
    let boxes = [Box([1]), Logged([2]), Evens([])]
    for box in boxes { box.add(3); box.add(4); print(type(of: box), box.items) }
    print(boxes as? [Logged<Int>] == nil, boxes.compactMap { $0 as? Logged<Int> }.count, Plainer(m: 2).n)
}
