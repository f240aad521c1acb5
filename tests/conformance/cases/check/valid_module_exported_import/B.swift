distributed actor B {
  distributed func g() {}
}
