_ = try await remote(Depot<Int>.self).count([1, 2])
