import Distributed
import Foundation

extension String {
    var slug: String {
        folding(options: [.diacriticInsensitive, .caseInsensitive], locale: .current)
            .components(separatedBy: CharacterSet.alphanumerics.inverted).filter { !$0.isEmpty }
            .joined(separator: "-")
    }

    subscript(range: Range<Int>) -> Substring {
        let start = index(startIndex, offsetBy: range.lowerBound)
        return self[start..<(index(start, offsetBy: range.count, limitedBy: endIndex) ?? endIndex)]
    }
}

distributed actor Typesetter {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func wrap(_ text: String, width: Int) -> [String] {
        text.split(separator: " ").reduce(into: [String]()) { lines, word in
            if let last = lines.last, last.count + word.count < width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(.init(word))
            }
        }
    }

    distributed func names(_ title: String) -> [String] {
        let words = title.slug.components(separatedBy: "-")
        let camel =
            words.prefix(1) + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }
        return [
            title.slug, camel.joined(), title.capitalized,
            String(words.compactMap(\.first)).uppercased(), title[2..<7] + "…",
        ]
    }

    distributed func rot13(_ text: String) -> String {
        String(
            text.map { c in
                guard c.isLetter, let ascii = c.asciiValue else { return c }
                let base: UInt8 = c.isUppercase ? 65 : 97
                return Character(UnicodeScalar((ascii - base + 13) % 26 + base))
            })
    }

    distributed func grouped(_ number: Double) -> String {
        let formatter = NumberFormatter()
        formatter.locale = Locale(identifier: "en_US")
        formatter.numberStyle = .decimal
        formatter.maximumFractionDigits = 2
        return formatter.string(from: NSNumber(value: number)) ?? "?"
    }
}
