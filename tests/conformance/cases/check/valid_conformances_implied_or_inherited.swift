import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Page<Item: Codable & Sendable>: Codable { var items: [Item] }
struct Box<Value> { var value: Value }
extension Box: Encodable where Value: Encodable {}
extension Box: Decodable where Value: Decodable {}
protocol Payload: Sendable where Self: Codable {}
struct Note: Payload {}
typealias Wire = Codable & Sendable
typealias Pairs<T> = [String: [T]]
typealias Memo = Remark
struct Remark {}
extension Memo: Wire {}
enum Outer { struct Inner {} }
extension Outer.Inner: Codable {}

distributed actor Library<Shelf: Collection & Sendable> where Shelf.Element: Wire {
    distributed func first<Item>(of page: Page<Item>, or item: Item) -> Item { item }
    distributed func boxed(_ box: Box<Box<Note?>>, _ pairs: Pairs<Remark>) -> Outer.Inner { .init() }
    distributed func opaque(_ value: some Payload) {}
    distributed func same<T, U>(_ a: [T], _ b: U) where T: Wire, U: Wire {}
    distributed func elements(_ values: [Shelf.Element]) {}
}

extension Library where Shelf == [Int] {
    distributed func whole(_ shelf: Shelf) {}
}

extension Library where Shelf: Codable {
    distributed func replace(_ shelf: Shelf) {}
}
