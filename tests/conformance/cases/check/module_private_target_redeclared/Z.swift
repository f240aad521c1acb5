import Distributed
extension A {
  distributed func a() {}
  private distributed func b() {}
}
