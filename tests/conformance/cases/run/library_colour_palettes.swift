import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Colour: Hashable, Codable, CustomStringConvertible {
    var red, green, blue: UInt8
    var channels: [Double] { [red, green, blue].map { Double($0) / 255 } }
    var description: String { "#" + [red, green, blue].map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
    var luminance: Double {
        zip(channels, [0.2126, 0.7152, 0.0722]).map { value, weight in
            let linear: Double = value <= 0.03928 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
            return weight * linear
        }.reduce(0, +)
    }
    var hue: Double? {
        let values = channels
        guard let high = values.max(), let low = values.min(), high > low, let top = values.firstIndex(of: high) else { return nil }
        let turn = Double(2 * top) + (values[(top + 1) % 3] - values[(top + 2) % 3]) / (high - low)
        return (turn * 60 + 360).truncatingRemainder(dividingBy: 360)
    }
}
struct NotAColour: Error { let text: String }
extension Colour {
    init(_ text: String) throws {
        var digits = text.trimmingCharacters(in: CharacterSet(charactersIn: "# "))
        if digits.count == 3 { digits = String(digits.flatMap { [$0, $0] }) }
        guard digits.count == 6, digits.allSatisfy(\.isHexDigit), let value = UInt32(digits, radix: 16) else { throw NotAColour(text: text) }
        self.init(red: UInt8(value >> 16), green: UInt8(value >> 8 & 0xff), blue: UInt8(truncatingIfNeeded: value))
    }
    func mixed(with other: Colour, by share: Double) -> Colour {
        let parts = zip(channels, other.channels).map { UInt8((($0 + ($1 - $0) * share) * 255).rounded()) }
        return Colour(red: parts[0], green: parts[1], blue: parts[2])
    }
}

distributed actor Studio {
    distributed func gradient(from: String, to: String, steps: Int) throws -> [String] {
        let (start, end) = try (Colour(from), Colour(to))
        return (0...steps).map { start.mixed(with: end, by: Double($0) / Double(steps)).description }
    }

    distributed func contrast(_ first: String, _ second: String) throws -> String {
        let lights = try [first, second].map { try Colour($0).luminance + 0.05 }.sorted(by: >)
        return String(format: "%.2f:1", lights[0] / lights[1])
    }

    distributed func wheel(_ texts: [String]) -> [Colour] { Set(texts.compactMap { try? Colour($0) }).sorted { ($0.hue ?? -1) < ($1.hue ?? -1) } }
}
