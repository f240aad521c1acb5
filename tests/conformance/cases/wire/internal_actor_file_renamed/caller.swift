_ = try await remote(Depot.self).send(copies: 1)
