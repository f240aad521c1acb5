distributed actor A {
  init(actorSystem: ActorSystem) { self.actorSystem = actorSystem }
}
