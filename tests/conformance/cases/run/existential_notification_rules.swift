import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

protocol Event: CustomStringConvertible { static var topic: String { get }; var urgency: Int { get } }
extension Event {
    static var topic: String { String(describing: Self.self).lowercased() }
    var urgency: Int { 0 }
    var description: String { "\(Self.topic)!\(urgency)" }
}
protocol Addressed { var recipient: String { get set } }
struct Login: Event, Addressed { var recipient: String }
struct Outage: Event { let urgency: Int; let regions: (String, String, String); static let topic = "ops" }
enum Billing: Event, Equatable { case paid(Decimal), overdue(days: Int)
    var urgency: Int { if case .overdue(let days) = self { days / 10 } else { 0 } }
}

protocol Channel<Accepted>: AnyObject {
    associatedtype Accepted: Event
    var sent: [String] { get set }
    func render(_ event: Accepted) -> String
}
extension Channel {
    func offer(_ event: any Event) -> Bool {
        guard let accepted = event as? Accepted else { return false }
        sent.append(render(accepted))
        return true
    }
}
class Plain<Accepted: Event>: Channel {
    var sent: [String] = []
    func render(_ event: Accepted) -> String { event.description }
}
final class Pager: Plain<Outage> {
    override func render(_ event: Outage) -> String { super.render(event) + " \(event.regions)" }
}

distributed actor Notifier {
    let channels: [any Channel] = [Plain<Login>(), Pager(), Plain<Billing>()]

    distributed func publish(_ words: [String]) -> [[String]] {
        var events: [any Event] = words.map {
            switch $0.split(separator: ":") {
            case let parts where parts.first == "login": Login(recipient: String(parts[1]))
            case ["outage"]: Outage(urgency: 9, regions: ("eu", "us", "ap"))
            case let parts: Int(parts[0]).map { Billing.overdue(days: $0) } ?? Billing.paid(10.5)
            }
        }
        for index in events.indices {
            if var addressed = events[index] as? any Event & Addressed {
                addressed.recipient += "@example"
                events[index] = addressed
            }
        }
        for event in events.sorted(by: { $0.urgency > $1.urgency }) {
            print(type(of: event).topic, channels.firstIndex { $0.offer(event) } ?? -1, (event as? Addressed)?.recipient ?? "-", event is any Equatable)
        }
        return channels.map { $0.sent }
    }

    distributed func kinds() -> [String] {
        let types: [any Event.Type] = [Login.self, Outage.self, Billing.self]
        return types.map { "\($0) \($0.topic) \($0 is Addressed.Type) \($0 == Outage.self)" } + channels.map { "\(type(of: $0)) \($0 is Plain<Outage>)" }
    }
}
