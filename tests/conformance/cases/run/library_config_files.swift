import Distributed
import Foundation

enum ConfigError: Error {
    case syntax(line: Int, text: String), missing(String), wrongType(String, expected: String)
}

distributed actor Configuration {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var values: [String: Any] = [:]

    distributed func parse(_ text: String) throws -> [String] {
        var section = ""
        for (index, raw) in text.components(separatedBy: .newlines).enumerated() {
            let line = raw.prefix { $0 != "#" }.trimmingCharacters(in: .whitespaces)
            if line.isEmpty { continue }
            if line.hasPrefix("["), line.hasSuffix("]") {
                section = line.dropFirst().dropLast() + "."
                continue
            }
            guard let equals = line.firstIndex(of: "=") else {
                throw ConfigError.syntax(line: index + 1, text: line)
            }
            let key = section + line[..<equals].trimmingCharacters(in: .whitespaces)
            let value = line[line.index(after: equals)...].trimmingCharacters(
                in: CharacterSet(charactersIn: " \""))
            if let number = Int(value) {
                values[key] = number
            } else if let flag = Bool(value) {
                values[key] = flag
            } else if value.contains(",") {
                values[key] = value.components(separatedBy: ",")
            } else {
                values[key] = value
            }
        }
        return values.map { "\($0.key): \(type(of: $0.value)) = \($0.value)" }.sorted()
    }

    private func value<T>(_ key: String, as: T.Type = T.self) throws -> T {
        guard let found = values[key] else { throw ConfigError.missing(key) }
        guard let typed = found as? T else {
            throw ConfigError.wrongType(key, expected: String(describing: T.self))
        }
        return typed
    }

    distributed func port(_ key: String) throws -> UInt16 {
        UInt16(clamping: try value(key, as: Int.self))
    }

    distributed func expand(_ template: String) -> String {
        var text = template
        while let open = text.range(of: "${"),
            let close = text.range(of: "}", range: open.upperBound..<text.endIndex)
        {
            let key = String(text[open.upperBound..<close.lowerBound])
            text.replaceSubrange(
                open.lowerBound..<close.upperBound, with: values[key].map { "\($0)" } ?? "?")
        }
        return text
    }
}
