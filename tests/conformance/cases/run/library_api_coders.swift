import Distributed
import Foundation

struct P: Codable {
    var firstName = "a"
    var myURLValue = 1
    var when = Date(timeIntervalSince1970: 1700000000.5)
    var blob = Data([1, 2])
    var d = ["someKey": 1]
    var _x_ = 1
    var a1B = 2
    var userID: Int? = 3
    var last: Date? = nil
}
struct Q: Codable {
    var firstName: String
    var tags: [String: Int]
    var seenAt: [Date]
    var ratio: Double?
}
enum Shape: Codable { case dot, box(width: Int, label: String?) }
struct Doc: Codable {
    var id: Int
    var name: String
    var score: Double?
    var tags: [String]
    var shape: Shape
    var counts: [String: UInt8]
}
func text<T: Encodable>(_ v: T, _ set: (JSONEncoder) -> Void) throws -> String {
    let e = JSONEncoder()
    e.outputFormatting = .sortedKeys
    set(e)
    return String(decoding: try e.encode(v), as: UTF8.self)
}
func value<T: Decodable>(_ t: T.Type, _ s: String, _ set: (JSONDecoder) -> Void) throws -> T {
    let d = JSONDecoder()
    set(d)
    return try d.decode(t, from: Data(s.utf8))
}
struct AnyKey: CodingKey {
    var stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}
final class Sheet { var rows: [String: String] = [:] }
struct FlatEncoder: Encoder, SingleValueEncodingContainer, UnkeyedEncodingContainer {
    let sheet: Sheet
    var codingPath: [any CodingKey] = []
    var count = 0
    var isList = false
    var userInfo: [CodingUserInfoKey: Any] { [:] }
    func child(_ key: any CodingKey) -> FlatEncoder {
        FlatEncoder(sheet: sheet, codingPath: codingPath + [key])
    }
    mutating func next() -> FlatEncoder {
        guard isList else { return self }
        count += 1
        return child(AnyKey(stringValue: "\(count - 1)"))
    }
    func put(_ text: String) {
        sheet.rows[codingPath.map(\.stringValue).joined(separator: ".")] = text
    }
    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(Keyed<Key>(encoder: self))
    }
    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        FlatEncoder(sheet: sheet, codingPath: codingPath, isList: true)
    }
    func singleValueContainer() -> any SingleValueEncodingContainer { self }
    mutating func encodeNil() throws { next().put("nil") }
    mutating func encode(_ value: String) throws { next().put(value) }
    mutating func encode(_ value: Int) throws { next().put(String(value)) }
    mutating func encode(_ value: UInt8) throws { next().put(String(value)) }
    mutating func encode(_ value: Double) throws { next().put(String(value)) }
    mutating func encode<T: Encodable>(_ value: T) throws { try value.encode(to: next()) }
    mutating func nestedContainer<N: CodingKey>(keyedBy type: N.Type) -> KeyedEncodingContainer<N> {
        next().container(keyedBy: type)
    }
    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
        next().unkeyedContainer()
    }
    mutating func superEncoder() -> any Encoder { next() }
    struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
        let encoder: FlatEncoder
        var codingPath: [any CodingKey] { encoder.codingPath }
        func encodeNil(forKey key: Key) throws { encoder.child(key).put("nil") }
        func encode(_ value: String, forKey key: Key) throws {
            encoder.child(key).put(value.uppercased())
        }
        func encode<T: Encodable>(_ value: T, forKey key: Key) throws {
            try value.encode(to: encoder.child(key))
        }
        func nestedContainer<N: CodingKey>(keyedBy type: N.Type, forKey key: Key)
            -> KeyedEncodingContainer<N>
        { encoder.child(key).container(keyedBy: type) }
        func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
            encoder.child(key).unkeyedContainer()
        }
        func superEncoder() -> any Encoder { encoder }
        func superEncoder(forKey key: Key) -> any Encoder { encoder.child(key) }
    }
}
struct Unreadable: Error {}
struct FlatDecoder: Decoder, SingleValueDecodingContainer {
    let rows: [String: String]
    var codingPath: [any CodingKey] = []
    var userInfo: [CodingUserInfoKey: Any] { [:] }
    var name: String { codingPath.map(\.stringValue).joined(separator: ".") }
    func child(_ key: any CodingKey) -> FlatDecoder {
        FlatDecoder(rows: rows, codingPath: codingPath + [key])
    }
    func read<T: LosslessStringConvertible>() throws -> T {
        guard let value = rows[name].flatMap({ T($0) }) else { throw Unreadable() }
        return value
    }
    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(Keyed<Key>(decoder: self))
    }
    func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw Unreadable() }
    func singleValueContainer() throws -> any SingleValueDecodingContainer { self }
    func decodeNil() -> Bool { rows[name] == "nil" }
    func decode(_ type: String.Type) throws -> String { try read() }
    func decode(_ type: Int.Type) throws -> Int { try read() }
    func decode<T: Decodable>(_ type: T.Type) throws -> T { try T(from: self) }
    struct Keyed<Key: CodingKey>: KeyedDecodingContainerProtocol {
        let decoder: FlatDecoder
        var codingPath: [any CodingKey] { decoder.codingPath }
        var allKeys: [Key] {
            Set(decoder.rows.keys.map { String($0.split(separator: ".")[codingPath.count]) })
                .compactMap { Key(stringValue: $0) }
        }
        func contains(_ key: Key) -> Bool {
            decoder.rows.keys.contains { $0.hasPrefix(decoder.child(key).name) }
        }
        func decodeNil(forKey key: Key) throws -> Bool { decoder.child(key).decodeNil() }
        func decode(_ type: String.Type, forKey key: Key) throws -> String {
            try decoder.child(key).decode(type).lowercased()
        }
        func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T {
            try T(from: decoder.child(key))
        }
        func nestedContainer<N: CodingKey>(keyedBy type: N.Type, forKey key: Key) throws
            -> KeyedDecodingContainer<N>
        { try decoder.child(key).container(keyedBy: type) }
        func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
            throw Unreadable()
        }
        func superDecoder() throws -> any Decoder { decoder }
        func superDecoder(forKey key: Key) throws -> any Decoder { decoder.child(key) }
    }
}
func flat<T: Encodable>(_ value: T) throws -> [String] {
    let sheet = Sheet()
    try value.encode(to: FlatEncoder(sheet: sheet))
    return sheet.rows.map { "\($0)=\($1)" }.sorted()
}

distributed actor Examples {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func example1() throws {
        print(
            try text(P()) {
                $0.keyEncodingStrategy = .convertToSnakeCase
                $0.dateEncodingStrategy = .iso8601
                $0.dataEncodingStrategy = .deferredToData
            })
    }

    distributed func example2() throws {
        print(
            try text(P()) {
                $0.keyEncodingStrategy = .custom {
                    AnyKey(stringValue: $0.last!.stringValue.uppercased())
                }
                $0.dateEncodingStrategy = .millisecondsSince1970
            },
            try text([Date(timeIntervalSince1970: 5)]) {
                $0.dateEncodingStrategy = .custom { date, encoder in
                    var c = encoder.singleValueContainer()
                    try c.encode("t\(date.timeIntervalSince1970)")
                }
            },
            try text([Double.nan, -.infinity]) {
                $0.nonConformingFloatEncodingStrategy = .convertToString(
                    positiveInfinity: "+", negativeInfinity: "-", nan: "?")
            })
    }

    distributed func example3() throws {
        print(
            try value(
                Q.self,
                #"{"first_name":"a","tags":{"a_b":1},"seen_at":["2024-01-02T03:04:05Z"],"ratio":"-"}"#
            ) {
                $0.keyDecodingStrategy = .convertFromSnakeCase
                $0.dateDecodingStrategy = .iso8601
                $0.nonConformingFloatDecodingStrategy = .convertFromString(
                    positiveInfinity: "+", negativeInfinity: "-", nan: "?")
            }, try value([Date?].self, "[5,null]") { $0.dateDecodingStrategy = .secondsSince1970 },
            (try? value(Date.self, "\"x\"") { $0.dateDecodingStrategy = .iso8601 }) == nil)
    }

    distributed func example4() throws {
        print(
            try flat(
                Doc(
                    id: 1, name: "n", score: 0.5, tags: ["a", "b"],
                    shape: .box(width: 2, label: "l"), counts: ["k": 7])), try flat(["k": "v"]),
            try flat(P()), try flat(1..<3), try flat([nil, 1]))
    }

    distributed func example5() throws {
        print(
            try Shape(from: FlatDecoder(rows: ["box.width": "3", "box.label": "AB"])),
            try [String: String](from: FlatDecoder(rows: ["k": "V"])),
            (try? Shape(from: FlatDecoder(rows: ["box.width": "x"]))) == nil)
    }

}
