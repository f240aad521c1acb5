import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Image: Codable {
    let width: Int
    var pixels: [UInt8]
    var height: Int { pixels.count / width }
    subscript(x: Int, y: Int) -> UInt8 {
        get { pixels[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)] }
        set { pixels[y * width + x] = newValue }
    }
    var rows: [ArraySlice<UInt8>] { stride(from: 0, to: pixels.count, by: width).map { pixels[$0..<$0 + width] } }
}

enum Filter: Codable {
    case invert, gamma(Float), blur(sigma: Double), shift(by: Int), edges

    func applied(to image: Image) -> Image {
        var out = image
        switch self {
        case .invert: out.pixels = image.pixels.map(~)
        case .gamma(let power): out.pixels = image.pixels.map { UInt8(255 * powf(Float($0) / 255, power)) }
        case .shift(let amount): out.pixels = image.pixels.map { UInt8(clamping: Int($0) + amount) }
        case .blur(let sigma):
            let weights = (-1...1).map { exp(-Double($0 * $0) / (2 * sigma * sigma)) }
            let total = weights.reduce(0, +)
            for y in 0..<image.height { for x in 0..<image.width {
                out[x, y] = UInt8(exactly: (zip(x - 1...x + 1, weights).reduce(0) { $0 + Double(image[$1.0, y]) * $1.1 } / total).rounded(.down)) ?? .max
            } }
        case .edges:
            for index in image.pixels.indices {
                let x = index % image.width, y = index / image.width
                let across = Int16(image[x + 1, y]) - Int16(image[x - 1, y]), down = Int16(image[x, y + 1]) - Int16(image[x, y - 1])
                out[x, y] = UInt8(min(255, hypot(Double(across), Double(down))))
            }
        }
        return out
    }
}

distributed actor Darkroom {
    distributed func develop(_ image: Image, with filters: [Filter]) -> Image {
        let result = filters.reduce(image) { $1.applied(to: $0) }
        let shades: [Character] = [" ", "░", "▒", "▓"]
        result.rows.forEach { print(String($0.map { shades[Int($0 >> 6)] }), $0.startIndex, separator: "|") }
        return result
    }

    distributed func pack(_ image: Image) -> Data {
        var data = Data("IM".utf8)
        var rest = image.pixels[...]
        while let value = rest.first {
            let run = rest.prefix(Int(UInt8.max)).prefix { $0 == value }.count
            data.append(contentsOf: [UInt8(run), value])
            rest.removeFirst(run)
        }
        data += [data.reduce(0, &+), data.reduce(0, ^)]
        return data
    }

    distributed func brighten(_ image: Image) -> [UInt8] { image.pixels.map { $0 + 100 } }
}
