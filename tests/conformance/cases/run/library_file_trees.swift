import Distributed
import Foundation

final class Folder {
    let name: String
    weak var parent: Folder?
    var folders: [Folder] = []
    var files: [String: Data] = [:]
    init(_ name: String, in parent: Folder? = nil) {
        self.name = name
        self.parent = parent
        parent?.folders.append(self)
    }
    var path: String {
        sequence(first: self, next: \.parent).map(\.name).reversed().joined(separator: "/")
    }
    var size: Int { files.values.reduce(0) { $0 + $1.count } + folders.reduce(0) { $0 + $1.size } }
    var everything: [Folder] { [self] + folders.flatMap(\.everything) }
}

distributed actor Storage {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    let root = Folder("")

    distributed func write(_ text: String, to path: String) -> String {
        let url = URL(fileURLWithPath: path).standardized
        let folder = url.deletingLastPathComponent().pathComponents.dropFirst().reduce(root) {
            parent, name in
            parent.folders.first { $0.name == name } ?? Folder(name, in: parent)
        }
        folder.files[url.lastPathComponent] = Data(text.utf8)
        return folder.path
    }

    private func matches(_ pattern: Substring, _ name: Substring) -> Bool {
        switch pattern.first {
        case nil: name.isEmpty
        case "*":
            matches(pattern.dropFirst(), name)
                || !name.isEmpty && matches(pattern, name.dropFirst())
        case let letter:
            (letter == "?" && !name.isEmpty || letter == name.first)
                && matches(pattern.dropFirst(), name.dropFirst())
        }
    }

    distributed func glob(_ pattern: String) -> [String] {
        root.everything.flatMap { folder in
            folder.files.keys.filter { matches(pattern[...], $0[...]) }.map {
                folder.path + "/" + $0
            }
        }.sorted()
    }

    distributed func usage() -> [String: Int] {
        .init(uniqueKeysWithValues: root.everything.map { ($0.path, $0.size) })
    }
}
