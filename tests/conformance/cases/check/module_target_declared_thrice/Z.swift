import Distributed
extension A {
  distributed func a() {}
}
