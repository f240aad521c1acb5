import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct OrderedMap<Key: Hashable, Value> {
    private(set) var keys: [Key] = []
    private var storage: [Key: Value] = [:]

    subscript(key: Key) -> Value? {
        get { storage[key] }
        set {
            if let newValue {
                if storage.updateValue(newValue, forKey: key) == nil { keys.append(key) }
            } else if storage.removeValue(forKey: key) != nil {
                keys.removeAll { $0 == key }
            }
        }
    }

    func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> OrderedMap<Key, T> {
        OrderedMap<Key, T>(keys: keys, storage: try storage.mapValues(transform))
    }
}
extension OrderedMap: RandomAccessCollection {
    var startIndex: Int { keys.startIndex }
    var endIndex: Int { keys.endIndex }
    subscript(position: Int) -> (key: Key, value: Value) { (keys[position], storage[keys[position]]!) }
}
extension OrderedMap: ExpressibleByDictionaryLiteral {
    init(dictionaryLiteral elements: (Key, Value)...) { for (key, value) in elements { self[key] = value } }
}
extension OrderedMap: Equatable where Value: Equatable {}
extension OrderedMap: Codable where Key: Codable, Value: Codable {
    init(from decoder: any Decoder) throws {
        var list = try decoder.unkeyedContainer()
        while !list.isAtEnd { self[try list.decode(Key.self)] = try list.decode(Value.self) }
    }
    func encode(to encoder: any Encoder) throws {
        var list = encoder.unkeyedContainer()
        for (key, value) in self { try list.encode(key); try list.encode(value) }
    }
}

distributed actor Registry {
    var services: OrderedMap<String, [UInt16]> = ["web": [80, 443], "db": [5432]]

    distributed func update(_ changes: OrderedMap<String, [UInt16]?>) -> OrderedMap<String, Int> {
        let before = services
        changes.forEach { services[$0.key] = $0.value }
        print(before == services, services.last!, services.reversed().map(\.key), services.firstIndex { $0.value.isEmpty } as Any)
        return services.mapValues(\.count)
    }
}
