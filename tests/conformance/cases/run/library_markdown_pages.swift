import Distributed
import Foundation

extension String {
    var escaped: String {
        [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")].reduce(self) {
            $0.replacingOccurrences(of: $1.0, with: $1.1)
        }
    }
}

extension String.StringInterpolation {
    mutating func appendInterpolation(tag: String, _ content: some StringProtocol) {
        appendLiteral("<\(tag)>\(content)</\(tag)>")
    }
}

distributed actor Pages {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private func inline(_ text: Substring) -> String {
        String(text).escaped.components(separatedBy: "**").enumerated().map {
            $0.isMultiple(of: 2) ? $1 : "\(tag: "b", $1)"
        }.joined()
    }

    distributed func render(_ source: String) -> String {
        var html = ""
        for block in source.split(separator: "\n\n") {
            let level = block.prefix { $0 == "#" }.count
            let lines = block.split(separator: "\n")
            if 1...6 ~= level {
                print("\(tag: "h\(level)", inline(block.dropFirst(level + 1)))", to: &html)
            } else if lines.allSatisfy({ $0.starts(with: "- ") }) {
                html +=
                    "\(tag: "ul", lines.map { "\(tag: "li", inline($0.dropFirst(2)))" }.joined())\n"
            } else {
                html.append("\(tag: "p", lines.map(inline).joined(separator: " "))\n")
            }
        }
        return html.trimmingCharacters(in: .newlines)
    }

    distributed func summary(_ text: String) -> [String: Int] {
        [
            "characters": text.count, "scalars": text.unicodeScalars.count,
            "utf16": text.utf16.count,
            "emoji": text.filter {
                $0.unicodeScalars.contains { $0.properties.isEmojiPresentation }
            }.count,
            "marks": text.decomposedStringWithCanonicalMapping.unicodeScalars.filter {
                $0.properties.generalCategory == .nonspacingMark
            }.count,
        ]
    }
}
