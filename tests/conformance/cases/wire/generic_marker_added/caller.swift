let depot = try remote(Depot.self)
_ = try await depot.echo("a")
_ = try await depot.open(Box(content: 300))
