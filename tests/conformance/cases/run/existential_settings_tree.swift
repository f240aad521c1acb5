import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

indirect enum Setting: Codable, Equatable {
    case flag(Bool), number(Double), text(String), list([Setting]), group([String: Setting]), unset

    init(any value: Any?) {
        switch value {
        case nil: self = .unset
        case let flag as Bool: self = .flag(flag)
        case let whole as any BinaryInteger: self = .number(Double(whole))
        case let number as Double: self = .number(number)
        case let text as any StringProtocol: self = .text(String(text))
        case let list as [Any?]: self = .list(list.map(Setting.init(any:)))
        case let group as [String: Any]: self = .group(group.mapValues { Setting(any: $0) })
        case let other?: self = .group(Dictionary(uniqueKeysWithValues: Mirror(reflecting: other).children.map { ($0.label ?? "_", Setting(any: $0.value)) }))
        }
    }
}

protocol SettingKey { associatedtype Value; static var fallback: Value { get } }
enum Retries: SettingKey { static let fallback = 3 }
enum Hosts: SettingKey { static var fallback: [String] { ["localhost"] } }

@dynamicMemberLookup struct Environment {
    private var values: [ObjectIdentifier: Any] = [:]
    private var loose: [String: any CustomStringConvertible] = [:]
    subscript<Key: SettingKey>(key: Key.Type) -> Key.Value {
        get { values[ObjectIdentifier(key)] as? Key.Value ?? Key.fallback }
        set { values[ObjectIdentifier(key)] = newValue }
    }
    subscript(dynamicMember name: String) -> (any CustomStringConvertible)? {
        get { loose[name] }
        set { loose[name] = newValue }
    }
}

struct Limits { var soft: UInt8 = 4; var ratio = 0.5; var name: Substring = "abc".dropFirst() }

distributed actor Settings {
    var environment = Environment()

    distributed func snapshot() -> Setting {
        Setting(any: ["retries": environment[Retries.self], "hosts": environment[Hosts.self], "limits": Limits(), "mixed": [1, "a", nil, true] as [Any?]] as [String: Any])
    }

    distributed func change(host: String) -> String {
        environment[Retries.self] *= 2
        environment[Hosts.self].append(host)
        environment.colour = 0.25
        return "\(environment.colour?.description ?? "none") \(environment.size == nil)"
    }
}
