extension A {
  distributed func f() {}
  distributed var x: Int { 1 }
}
func g(a: A) async throws { try await a.f() }
