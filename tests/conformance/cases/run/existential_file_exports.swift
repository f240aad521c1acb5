import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Block { var words: Int { get }; func accept<V: Renderer>(_ renderer: inout V) }
protocol Renderer {
    associatedtype Output: Codable
    init()
    mutating func heading(_ text: String, level: Int)
    mutating func item(_ text: String)
    var output: Output { get }
}
struct Heading: Block {
    let text: String, level: Int
    var words: Int { text.split(separator: " ").count }
    func accept<V: Renderer>(_ renderer: inout V) { renderer.heading(text, level: level) }
}
final class Section: Block {
    var blocks: [any Block] = []
    var words: Int { blocks.reduce(0) { $0 + $1.words } }
    func accept<V: Renderer>(_ renderer: inout V) { for block in blocks { block.accept(&renderer) } }
}
extension String: Block {
    var words: Int { split(separator: " ").count }
    func accept<V: Renderer>(_ renderer: inout V) { renderer.item(self) }
}

struct Markup: Renderer {
    var output = ""
    mutating func heading(_ text: String, level: Int) { output += "<h\(level)>\(text)</h\(level)>" }
    mutating func item(_ text: String) { output += "<p>\(text)</p>" }
}
struct Contents: Renderer {
    var output: [[Int]] = []
    mutating func heading(_ text: String, level: Int) { output.append([level, 0]) }
    mutating func item(_ text: String) { if !output.isEmpty { output[output.count - 1][1] += 1 } }
}

distributed actor Exporter {
    let root = Section()
    let formats: [String: any Renderer.Type] = ["html": Markup.self, "toc": Contents.self]

    distributed func write(_ lines: [String]) -> Int {
        for line in lines {
            let level = line.prefix { $0 == "#" }.count
            if level > 0 {
                let section = Section()
                section.blocks = [Heading(text: String(line.dropFirst(level + 1)), level: level)]
                root.blocks.append(section)
            } else {
                (root.blocks.last as? Section ?? root).blocks.append(line)
            }
        }
        return root.words
    }

    distributed func export(_ format: String) throws -> String? {
        func render<R: Renderer>(with _: R.Type) -> any Encodable { var renderer = R(); root.accept(&renderer); return renderer.output }
        guard let type = formats[format] else { return nil }
        return String(data: try JSONEncoder().encode(render(with: type)), encoding: .utf8)
    }
}
