// Each `sample` is an array of values. `values.txt` has what JSONEncoder writes for it.
import Distributed
import Foundation

struct Plain: Codable { var count: Int; var name: String; var on: Bool; var part: Double }
struct Renamed: Codable {
    var firstName: String, age: Int, cache = 0
    enum CodingKeys: String, CodingKey { case age, firstName = "first \"name\"" }
}
struct Numbered: Codable {
    var a: Int
    enum CodingKeys: Int, CodingKey { case a = 7 }
}
struct Aliased: Codable {
    var a: Int
    typealias CodingKeys = Keys
    enum Keys: String, CodingKey { case a = "A" }
}
typealias Perhaps = Int?
struct Optionals: Codable { var once: Int?; var twice: Int??; var forced: Int!; var alias: Perhaps }
struct Box<T: Codable>: Codable { var value: T }
struct Skipping: Codable {
    static var shared = 0
    let version = 2
    lazy var later = 1
    var computed: Int { 1 }
    var `default` = 0 { didSet {} }
}
@propertyWrapper struct Kept<T: Codable>: Codable { var wrappedValue: T }
struct Wrapping: Codable { @Kept var n: Int? }
enum Suit: String, Codable { case hearts, spades = "S" }
enum Level: Int, Codable { case low = -1, middle, high = 0x10, higher }
enum Ratio: Double, Codable { case half = 0.5, two = 2, three }
enum Letter: Character, Codable { case a = "x" }
enum Bare: Codable { case on, off }
enum Event: Codable {
    case move(Int, y: Int?), say(text: String), stop
    enum CodingKeys: String, CodingKey { case move, say = "SAY", stop }
    enum SayCodingKeys: String, CodingKey { case text = "t" }
}
struct Name: RawRepresentable, Codable, Hashable { var rawValue: String }
struct Token: RawRepresentable, Codable { var rawValue: [Int] }
struct Flags: OptionSet, Codable { let rawValue: UInt8 }
enum Side: String, Codable, CodingKeyRepresentable { case left }
indirect enum Tree: Codable { case leaf(Int), node(Tree, Tree) }
struct Folder: Codable { var children: [Folder] }
class Base: Codable { var a = 1 }
class Derived: Base { var b = 2 }
class Root { var a = 1 }
class Leaf: Root, Codable { var b = 2; weak var other: Leaf? }
distributed actor Peer { typealias ActorSystem = LocalTestingDistributedActorSystem }

let samplePlain: [Plain] = [Plain(count: 1, name: "a", on: true, part: 0.5)]
let sampleRenamed: [Renamed] = [Renamed(firstName: "a", age: 1)]
let sampleNumbered: [Numbered] = [Numbered(a: 1)]
let sampleAliased: [Aliased] = [Aliased(a: 1)]
let sampleOptionals: [Optionals] = [
    .init(alias: nil), .init(once: 1, twice: .some(nil), forced: 1, alias: 1),
]
let sampleBox: [Box<Int?>] = [Box(value: nil), Box(value: 1)]
let sampleSkipping: [Skipping] = [Skipping()]
let sampleWrapping: [Wrapping] = [Wrapping(n: nil), Wrapping(n: 1)]
let sampleSuit: [Suit] = [.hearts, .spades]
let sampleLevel: [Level] = [.low, .middle, .high, .higher]
let sampleRatio: [Ratio] = [.half, .two, .three]
let sampleLetter: [Letter] = [.a]
let sampleBare: [Bare] = [.on, .off]
let sampleEvent: [Event] = [.move(1, y: nil), .move(1, y: 2), .say(text: "a"), .stop]
let sampleName: [Name] = [Name(rawValue: "a")]
let sampleToken: [Token] = [Token(rawValue: [1])]
let sampleFlags: [Flags] = [Flags(rawValue: 3)]
let sampleTree: [Tree] = [.node(.leaf(1), .leaf(2))]
let sampleFolder: [Folder] = [Folder(children: [Folder(children: [])])]
let sampleDerived: [Derived] = [Derived()]
let sampleLeaf: [Leaf] = [Leaf()]
let samplePeer: [Peer] = [Peer(actorSystem: .init())]
let sampleNils: [[Int?]] = [[1, nil]]
let sampleSet: [Set<String>] = [["a"]]
let sampleContiguous: [ContiguousArray<Float>] = [[0.5]]
let sampleByString: [[String: Int?]] = [["a": 1, "b": nil]]
let sampleByInt: [[Int: Bool]] = [[1: true]]
let sampleByInt8: [[Int8: Bool]] = [[1: true]]
let sampleBySuit: [[Suit: Int]] = [[.spades: 1]]
let sampleBySide: [[Side: Int]] = [[.left: 1]]
let sampleByUUID: [[UUID: Int]] = [[UUID(uuidString: "00000000-0000-4000-8000-000000000001")!: 1]]
let sampleRange: [Range<Int>] = [1..<2]
let sampleClosed: [ClosedRange<String>] = ["a"..."b"]
let sampleFrom: [PartialRangeFrom<Int>] = [1...]
let sampleUpTo: [PartialRangeUpTo<Int>] = [..<1]
let sampleThrough: [PartialRangeThrough<Int>] = [...1]
let sampleSIMD: [SIMD3<Float>] = [SIMD3(0.5, 1, 2)]
let sampleWide: [Int128] = [Int128.max]
let sampleHalf: [Float16] = [0.5]
let sampleDuration: [Duration] = [.seconds(20)]
let samplePriority: [TaskPriority] = [.high]
let sampleDate: [Date] = [Date(timeIntervalSinceReferenceDate: 0.5)]
let sampleData: [Data] = [Data([1, 2, 3])]
let sampleURL: [URL] = [URL(string: "https://example.com")!]
let sampleDecimal: [Decimal] = [1.5]
let sampleInterval: [DateInterval] = [.init(start: sampleDate[0], duration: 1.5)]
let sampleCGFloat: [CGFloat] = [0.5]
let samplePoint: [CGPoint] = [CGPoint(x: 0.5, y: 1)]
let sampleSize: [CGSize] = [CGSize(width: 0.5, height: 1)]
let sampleRect: [CGRect] = [CGRect(x: 0.5, y: 1, width: 2, height: 3)]
let sampleNSRange: [NSRange] = [NSRange(location: 1, length: 2)]
let sampleIndexPath: [IndexPath] = [[1, 2]]
