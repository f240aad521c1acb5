import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Identifier<Owner>: Codable, Hashable { let raw: UUID }
struct Page<Item: Codable & Sendable>: Codable {
  struct Cursor: Codable { var offset: UInt32; var isLast: Bool }
  var items: [Item]
  var next: Cursor?
}
struct Permissions: OptionSet, Codable {
  let rawValue: UInt16
  static let read = Permissions(rawValue: 1)
}
enum Chat {}
extension Chat {
  struct User: Codable, Identifiable {
    typealias ID = Identifier<User>
    enum Status: String, Codable { case online, away }
    let id: ID
    var name = ""
    var status = Status.online
    var joined = Date()
    var score = 0.5, visits = 0
    private(set) var permissions: Permissions = [] { didSet { visits += 1 } }
    var isAway: Bool { status == .away }
    static var guests = 0
  }
  enum Message: Codable {
    case text(String, from: User.ID)
    case image(Data, caption: String?)
    case link(URL)
    case price(Decimal)
    case typing
    indirect case reply(to: Message, with: Message)
  }
  distributed actor Room {
    typealias History = Page<Message>
    struct Settings: Codable { var timeout: TimeInterval?; var window: ClosedRange<Date> }

    distributed func join(_ user: User, as role: Permissions = .read) async throws -> User.ID { user.id }
    distributed func post(_ message: Message, replyingTo other: Message? = nil) {}
    distributed func history(after cursor: History.Cursor?) -> History { fatalError() }
  }
}
extension Chat.Room {
  distributed var settings: Settings { fatalError() }
  distributed func members(by status: [Chat.User.Status: Set<Chat.User.ID>], in zone: TimeZone) {}
  distributed func invite(_ other: Chat.Room, sharing id: ID) -> Self { self }
}
