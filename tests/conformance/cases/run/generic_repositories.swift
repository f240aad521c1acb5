import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Record: Identifiable, Codable, Sendable where ID: Comparable & Codable { static var table: String { get } }
struct User: Record { static let table = "users"; let id: Int; var name: String; var age: Int? }
struct Post: Record { static let table = "posts"; let id: String; var author: User.ID; var likes: Int }

struct Page<Item> { var items: [Item]; var next: Int?
    func map<Other>(_ transform: (Item) throws -> Other) rethrows -> Page<Other> { .init(items: try items.map(transform), next: next) }
}
extension Page: Codable where Item: Codable {}
enum Missing<Key: Sendable>: Error { case key(Key, table: String) }

struct Query<Row> {
    var tests: [(Row) -> Bool] = []
    var orders: [(Row, Row) -> Bool?] = []
    func filter<V>(_ path: KeyPath<Row, V>, _ relation: @escaping (V, V) -> Bool, _ value: V) -> Self {
        var copy = self; copy.tests.append { relation($0[keyPath: path], value) }; return copy
    }
    func sort<V: Comparable>(_ path: KeyPath<Row, V>, descending: Bool = false) -> Self {
        var copy = self
        copy.orders.append { $0[keyPath: path] == $1[keyPath: path] ? nil : ($0[keyPath: path] < $1[keyPath: path]) != descending }
        return copy
    }
    func page(of rows: some Sequence<Row>, from start: Int = 0, size: Int) -> Page<Row> {
        let all = rows.filter { row in tests.allSatisfy { $0(row) } }.sorted { a, b in orders.lazy.compactMap { $0(a, b) }.first ?? false }
        return Page(items: Array(all.dropFirst(start).prefix(size)), next: start + size < all.count ? start + size : nil)
    }
}

distributed actor Store {
    private var tables: [String: [AnyHashable: any Record]] = [:]

    private func all<R: Record>(_: R.Type = R.self) -> [R] { tables[R.table]?.values.compactMap { $0 as? R } ?? [] }
    private func find<R: Record>(_ id: R.ID) throws -> R where R.ID: Sendable {
        guard let row = tables[R.table]?[id] as? R else { throw Missing.key(id, table: R.table) }
        return row
    }

    distributed func save<R: Record>(_ rows: [R]) -> [R] {
        rows.forEach { tables[R.table, default: [:]][$0.id] = $0 }
        return all().sorted { $0.id < $1.id }
    }

    distributed func top(from start: Int) throws -> Page<String> {
        try Query<Post>().filter(\.likes, >=, 2).sort(\.likes, descending: true).sort(\.id).page(of: all(Post.self), from: start, size: 2).map {
            let author: User = try find($0.author)
            return "\($0.id) by \(author.name)"
        }
    }
}
