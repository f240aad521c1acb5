import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Resource: Sendable {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("released \(name)") }
}

actor Session {
    let name: String
    var poller: Task<Void, Never>?

    init(name: String) async {
        self.name = name
        poller = Task { [weak self] in
            while let name = self?.name, !Task.isCancelled {
                _ = name
                try? await Task.sleep(for: .seconds(100))
            }
        }
    }

    deinit {
        poller?.cancel()
        print("closed \(name)")
    }
}

func settle() async { try? await Task.sleep(for: .milliseconds(40)) }

distributed actor Sessions {
    var kept: Task<Resource, Never>?

    distributed func captured() async {
        do {
            let resource = Resource("capture")
            kept = Task {
                await settle()
                return Resource(resource.name + " result")
            }
        }
        print("started")
        _ = await kept?.value
        await settle()
        print("finished")
        kept = nil
        await settle()
        print("end")
    }

    distributed func session() async {
        var session: Session? = await Session(name: "s1")
        await settle()
        print("open \(session!.name)")
        session = nil
        await settle()
        print("end")
    }

    distributed func unread() async {
        await withTaskGroup(of: Resource.self) { group in group.addTask { Resource("child") } }
        await settle()
        do {
            async let unused = Resource("async let")
            await settle()
            print("scope ends")
        }
        await settle()
        do {
            let (stream, continuation) = AsyncStream.makeStream(of: Resource.self, bufferingPolicy: .bufferingNewest(1))
            continuation.yield(Resource("old"))
            continuation.yield(Resource("new"))
            print("yielded")
            _ = stream
        }
        print("end")
    }
}
