import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Mail: Codable {
    var sender: String?
    var recipients: [String] = []
    var subject = ""
    var sent: Date?
    var quoted = 0
    var preview = ""
}
enum Malformed: Error { case noBody, header(line: Int, Substring) }

extension StringProtocol {
    var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
    func between(_ open: Character, _ close: Character) -> SubSequence? {
        guard let start = firstIndex(of: open), let end = lastIndex(of: close), start < end else { return nil }
        return self[index(after: start)..<end]
    }
}

func decodedWords(_ text: String) -> String {
    var text = text
    while let start = text.range(of: "=?utf-8?b?", options: .caseInsensitive), let end = text.range(of: "?=", range: start.upperBound..<text.endIndex) {
        let data = Data(base64Encoded: String(text[start.upperBound..<end.lowerBound]))
        text.replaceSubrange(start.lowerBound..<end.upperBound, with: data.flatMap { String(data: $0, encoding: .utf8) } ?? "\u{FFFD}")
    }
    return text
}

distributed actor Mailbox {
    let dates: DateFormatter = {
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.dateFormat = "EEE, dd MMM yyyy HH:mm:ss Z"
        return formatter
    }()

    distributed func read(_ raw: String) throws -> Mail {
        let text = raw.replacingOccurrences(of: "\r\n", with: "\n")
        guard let gap = text.range(of: "\n\n") else { throw Malformed.noBody }
        var mail = Mail()
        for (number, line) in text[..<gap.lowerBound].replacingOccurrences(of: "\n ", with: " ").split(whereSeparator: \.isNewline).enumerated() {
            let parts = line.split(separator: ":", maxSplits: 1)
            guard parts.count == 2 else { throw Malformed.header(line: number + 1, line) }
            let value = parts[1].trimmed
            switch parts[0].lowercased() {
            case "from": mail.sender = value.between("<", ">").map(String.init) ?? value
            case "to", "cc": mail.recipients += value.components(separatedBy: CharacterSet(charactersIn: ",;")).map(\.trimmed).filter { $0.contains("@") }
            case "subject":
                var subject = decodedWords(value)[...]
                while subject.uppercased().hasPrefix("RE:") { subject = subject.dropFirst(3).drop(while: \.isWhitespace) }
                mail.subject = String(subject)
            case "date": mail.sent = dates.date(from: value)
            default: continue
            }
        }
        var lines = text[gap.upperBound...].components(separatedBy: .newlines)
        let own = lines.partition { $0.first != ">" }
        mail.quoted = own
        mail.preview = String(lines[own...].sorted().joined(separator: " ").trimmed.prefix(12)) + "…"
        print(mail.subject.count, mail.subject.utf16.count, mail.subject.unicodeScalars.filter { !$0.isASCII }.map { $0.escaped(asASCII: true) })
        return mail
    }
}
