import Distributed

struct Options: Codable {
    var verbose = 0
    var output: String?
    var defines: [String: String] = [:]
    var files: [String] = []
}
enum UsageError: Error, CustomStringConvertible {
    case unknown(String, suggestion: String?), missingValue(String)
    var description: String {
        switch self {
        case let .unknown(flag, suggestion):
            return "unknown \(flag)" + (suggestion.map { "; did you mean \($0)?" } ?? "")
        case let .missingValue(flag): return "\(flag) needs a value"
        }
    }
}

distributed actor Shell {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private func words(_ line: String) -> [String] {
        var result: [String] = [], word: String? = nil, quote: Character? = nil
        var rest = line.unicodeScalars.makeIterator()
        while let scalar = rest.next() {
            let c = Character(scalar)
            if c == "\\", let escaped = rest.next() {
                word = (word ?? "") + String(escaped)
            } else if c == quote {
                quote = nil
            } else if quote == nil && "'\"".contains(c) {
                quote = c
                word = word ?? ""
            } else if quote == nil && scalar.properties.isWhitespace {
                if let done = word.take() { result.append(done) }
            } else {
                word = (word ?? "") + [c]
            }
        }
        return result + [word].compactMap { $0 }
    }

    distributed func parse(_ line: String) throws -> Options {
        var options = Options(), rest = words(line).dropFirst()
        while let word = rest.popFirst() {
            switch word {
            case "--":
                options.files += rest
                rest.removeAll()
            case "--output":
                guard let value = rest.popFirst() else { throw UsageError.missingValue(word) }
                options.output = value
            case _ where word.hasPrefix("-D"):
                let pair = word.dropFirst(2).split(
                    separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
                options.defines[String(pair[0])] = pair.count > 1 ? String(pair[1]) : "1"
            case _ where word.count > 1 && word.trimmingPrefix("-").allSatisfy({ $0 == "v" }):
                options.verbose += word.count - 1
            case _ where word.hasPrefix("-"):
                throw UsageError.unknown(
                    word, suggestion: ["--output"].first { $0.starts(with: word) })
            default: options.files.append(word)
            }
        }
        dump(options.files, name: "files")
        return options
    }
}
