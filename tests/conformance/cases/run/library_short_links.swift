import Distributed
import Foundation

struct Link: Codable {
    let code: String
    let target: URL
    var hits = 0
}
enum LinkError: Error { case invalid, insecure(scheme: String?) }

distributed actor Shortener {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private static let alphabet = Array(
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
    var links: [String: Link] = [:]

    distributed func shorten(_ text: String) throws -> Link {
        guard var parts = URLComponents(string: text), let host = parts.host else {
            throw LinkError.invalid
        }
        guard parts.scheme == "https" else { throw LinkError.insecure(scheme: parts.scheme) }
        parts.host = host.lowercased()
        parts.queryItems = parts.queryItems?.filter { !$0.name.hasPrefix("utm_") }.sorted {
            $0.name < $1.name
        }
        if parts.queryItems?.isEmpty == true { parts.queryItems = nil }
        var number = parts.string!.utf8.reduce(5381 as UInt32) { $0 &* 33 &+ UInt32($1) }, code = ""
        repeat {
            let (quotient, remainder) = number.quotientAndRemainder(dividingBy: 62)
            code.insert(Self.alphabet[Int(remainder)], at: code.startIndex)
            number = quotient
        } while number > 0
        links[code] = Link(code: code, target: parts.url!)
        return links[code]!
    }

    distributed func resolve(_ path: String, against base: URL) -> String? {
        URL(string: path, relativeTo: base)?.absoluteString
    }

    distributed func hosts() -> [String] { Set(links.values.compactMap(\.target.host)).sorted() }
}
