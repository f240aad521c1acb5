// The one node's name and address, which are the library's defaults.

var _systemName: String = "ClusterSystem"

public enum Cluster {
    public struct Endpoint: Hashable, Sendable, CustomStringConvertible {
        public let systemName: String = _systemName
        public let host: String = "127.0.0.1"
        public let port: Int = 7337

        public var description: String { "sact://\(systemName)@\(host):\(port)" }
    }

    public struct Node: Hashable, Sendable, CustomStringConvertible {
        public let endpoint: Endpoint = Endpoint()

        public var host: String { endpoint.host }
        public var port: Int { endpoint.port }
        public var description: String { endpoint.description }
    }
}

public struct ClusterControl: Sendable {
    public let node: Cluster.Node = Cluster.Node()

    public var endpoint: Cluster.Endpoint { node.endpoint }
}

public struct ClusterSystemSettings: Sendable {
    public let endpoint: Cluster.Endpoint = Cluster.Endpoint()

    public var bindHost: String { endpoint.host }
    public var bindPort: Int { endpoint.port }
}

extension ClusterSystem {
    public var name: String { settings.endpoint.systemName }
    public var cluster: ClusterControl { ClusterControl() }
    public var settings: ClusterSystemSettings { ClusterSystemSettings() }
}
