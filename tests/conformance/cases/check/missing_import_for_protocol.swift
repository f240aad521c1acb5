protocol P: DistributedActor {
  distributed func g()
}
