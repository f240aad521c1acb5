import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Subscription {
    private var onCancel: (() -> Void)?
    init(_ onCancel: @escaping () -> Void) { self.onCancel = onCancel }
    func cancel() { onCancel?(); onCancel = nil }
    deinit { cancel() }
}

final class Topics<Message> {
    private var listeners: [Int: (pattern: [Substring], deliver: (String, Message) -> Void)] = [:]
    private var nextKey = 0
    var count: Int { listeners.count }

    func listen(to pattern: String, deliver: @escaping (_ topic: String, Message) -> Void) -> Subscription {
        defer { nextKey += 1 }
        listeners[nextKey] = (pattern.split(separator: "/"), deliver)
        return Subscription { [weak self, nextKey] in self?.listeners[nextKey] = nil }
    }

    func publish(_ message: Message, on topic: String) -> Int {
        func matches(_ pattern: ArraySlice<Substring>, _ parts: ArraySlice<Substring>) -> Bool {
            switch (pattern.first, parts.first) {
            case ("#", _), (nil, nil): return true
            case let (wanted?, part?) where wanted == "+" || wanted == part: return matches(pattern.dropFirst(), parts.dropFirst())
            default: return false
            }
        }
        let chosen = listeners.sorted { $0.key < $1.key }.map(\.value).filter { matches($0.pattern[...], topic.split(separator: "/")[...]) }
        for listener in chosen { listener.deliver(topic, message) }
        return chosen.count
    }
}

distributed actor Broker {
    let topics = Topics<Double>()
    var clients: [String: [Subscription]] = [:]

    distributed func subscribe(_ client: String, to pattern: String) -> Int {
        var total = 0.0
        clients[client, default: []].append(topics.listen(to: pattern) { total += $1; print(client, $0, total) })
        return topics.count
    }

    distributed func publish(_ value: Double, on topic: String) -> Int { topics.publish(value, on: topic) }
    distributed func disconnect(_ client: String) -> Int { clients[client] = nil; return topics.count }
}
