import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Bell {
    distributed func ring() {}
}

func install() {
    struct Button {
        let bell: Bell
        func press() async throws {
            await bell.ring()
        }
    }
}
