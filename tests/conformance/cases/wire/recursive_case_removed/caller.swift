let inner = Folder(name: "b", entries: [.link(.file(size: .max))])
try await remote(Depot.self).store(Folder(name: "a", entries: [.folder(inner)]))
