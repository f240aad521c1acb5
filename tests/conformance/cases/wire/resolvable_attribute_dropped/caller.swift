_ = try await remote($Post.self).send(copies: 1)
_ = try await remote(Depot.self).send(copies: 1)
