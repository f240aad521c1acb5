import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Token: Equatable { case text(Substring), value(name: String, filters: [String]), open(String), close }
enum TemplateError: Error { case unclosed(at: Int), unknownFilter(String), unbalanced }

func tokens(of template: String) throws -> [Token] {
    var rest = template[...], found: [Token] = []
    while let start = rest.firstRange(of: "{{") {
        if start.lowerBound > rest.startIndex { found.append(.text(rest[..<start.lowerBound])) }
        guard let end = rest[start.upperBound...].range(of: "}}") else {
            throw TemplateError.unclosed(at: template.distance(from: template.startIndex, to: start.lowerBound))
        }
        let words = rest[start.upperBound..<end.lowerBound].split(separator: "|").map { $0.trimmingCharacters(in: .whitespaces) }
        switch words.first?.first {
        case "#": found.append(.open(String(words[0].dropFirst())))
        case "/": found.append(.close)
        default: found.append(.value(name: words.first ?? "", filters: Array(words.dropFirst())))
        }
        rest = rest[end.upperBound...]
    }
    return rest.isEmpty ? found : found + [.text(rest)]
}

let filters: [String: @Sendable (String) -> String] = [
    "upper": { $0.uppercased() },
    "initials": { String($0.split(separator: " ").compactMap(\.first)) },
    "escape": { $0.map { ["<": "&lt;", ">": "&gt;", "&": "&amp;"][$0] ?? String($0) }.joined() },
    "slug": { $0.lowercased().components(separatedBy: CharacterSet.alphanumerics.inverted).filter { !$0.isEmpty }.joined(separator: "-") },
]

distributed actor Pages {
    distributed func render(_ template: String, with values: [String: String]) throws -> String {
        var shown = [true], page = ""
        for token in try tokens(of: template) {
            switch token {
            case .open(let name): shown.append(values[name]?.isEmpty == false)
            case .close: guard shown.count > 1 else { throw TemplateError.unbalanced }; shown.removeLast()
            case _ where shown.contains(false): break
            case .text(let text): page += text
            case let .value(name, names):
                page += try names.reduce(values[name, default: "?"]) { text, name in
                    guard let filter = filters[name] else { throw TemplateError.unknownFilter(name) }
                    return filter(text)
                }
            }
        }
        return page
    }
}
