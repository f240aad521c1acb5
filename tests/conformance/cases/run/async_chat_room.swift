import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Message: Codable, Sendable {
    let sender: String
    let text: String
}

actor Broadcaster<Element: Sendable> {
    private var listeners: [Int: AsyncStream<Element>.Continuation] = [:]
    private var nextKey = 0

    var count: Int { listeners.count }

    func subscribe() -> AsyncStream<Element> {
        let key = nextKey
        nextKey += 1
        return AsyncStream { continuation in
            listeners[key] = continuation
            continuation.onTermination = { [weak self] _ in
                Task { await self?.remove(key) }
            }
        }
    }

    private func remove(_ key: Int) { listeners[key] = nil }
    func send(_ element: Element) { listeners.values.forEach { $0.yield(element) } }
    func close() { for listener in listeners.values { listener.finish() } }
}

distributed actor Room {
    let messages = Broadcaster<Message>()
    var members: [String: Task<[String], Never>] = [:]

    distributed func join(_ name: String) async {
        let inbox = await messages.subscribe()
        members[name] = Task.detached {
            var heard: [String] = []
            for await message in inbox.filter({ $0.sender != name }) {
                heard.append("\(message.sender): \(message.text)")
                if message.text == "bye \(name)" { break }
            }
            return heard
        }
    }

    distributed func post(_ message: Message) async { await messages.send(message) }

    distributed func farewell(_ name: String) async -> [String] {
        await messages.send(Message(sender: "room", text: "bye \(name)"))
        return await members.removeValue(forKey: name)?.value ?? []
    }

    distributed func close() async -> [String: [String]] {
        await messages.close()
        var logs: [String: [String]] = [:]
        for (name, task) in members { logs[name] = await task.value }
        members = [:]
        while await messages.count > 0 { try? await Task.sleep(for: .milliseconds(1)) }
        return logs
    }
}
