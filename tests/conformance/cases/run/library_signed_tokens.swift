import Distributed
import Foundation

struct Claims: Codable, Equatable {
    enum CodingKeys: String, CodingKey { case subject = "sub", expires = "exp", scopes }
    let subject: String
    let expires: Date
    let scopes: [String]
}

enum TokenError: Int, Error { case malformed = 1, forged, expired }

extension Data {
    var urlSafe: String {
        base64EncodedString().replacingOccurrences(of: "+", with: "-").replacingOccurrences(
            of: "/", with: "_"
        ).trimmingCharacters(in: ["="])
    }

    init?(urlSafe text: Substring) {
        let plain = String(text.map { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 })
        self.init(
            base64Encoded: plain.padding(
                toLength: (plain.count + 3) / 4 * 4, withPad: "=", startingAt: 0))
    }
}

distributed actor Issuer {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private let key = Array("sesame".utf8)

    private func sign(_ data: Data) -> Data {
        var state: UInt32 = 0x811c9dc5
        for byte in key + data { state = ((state ^ UInt32(byte)) &* 16777619) &<< 5 | state &>> 27 }
        return Data((0..<4).map { UInt8(truncatingIfNeeded: state >> (8 * $0)) })
    }

    distributed func issue(_ subject: String, now: Date) throws -> String {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .secondsSince1970
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        let body = try encoder.encode(
            Claims(subject: subject, expires: now + 3600, scopes: ["files/read"]))
        return [body, sign(body)].map(\.urlSafe).joined(separator: ".")
    }

    distributed func roundTrip(_ subject: String, after seconds: Double, tampering: Bool) throws
        -> String
    {
        let start = Date(timeIntervalSinceReferenceDate: 0)
        let parts = try issue(subject, now: start).split(separator: ".").compactMap(
            Data.init(urlSafe:))
        guard var body = parts.first, parts.count == 2 else { throw TokenError.malformed }
        if tampering { body[body.startIndex + 9] ^= 1 }
        guard sign(body).elementsEqual(parts[1]) else {
            return TokenError.forged.localizedDescription
        }
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .secondsSince1970
        let claims = try decoder.decode(Claims.self, from: body)
        guard claims.expires > start.advanced(by: seconds) else { throw TokenError.expired }
        return "\(claims)"
    }
}
