let post: any Post = try remote(Depot.self)
_ = try await post.send(copies: 1)
