import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Box<T> {
  struct Lid: Codable { struct Label<Text: Codable>: Codable { var text: Text } }
}
extension Box where T: Hashable { struct Key: Codable { var hash: Int32 } }
extension Box where T == Int { enum Sign: Codable { case plus, minus } }
extension String { enum Case: Codable { case upper, lower } }
extension Date { struct Day: Codable { var number: UInt8 } }
extension Array where Element: Equatable { struct Run: Codable { var length: Int16 } }
enum Space {}
private extension Space { struct Hidden: Codable { struct Deeper: Codable {} } }

distributed actor Shelf {
  distributed func lids(_ a: Box<Int>.Lid, _ b: Box<String>.Lid.Label<Bool>) {}
  distributed func constrained(_ key: Box<String>.Key, sign: Box<Int>.Sign) {}
  distributed func library(_ letters: String.Case, _ day: Date.Day, _ run: [Int].Run) {}
  fileprivate distributed func hidden(_ a: Space.Hidden, _ b: Space.Hidden.Deeper) {}
}
