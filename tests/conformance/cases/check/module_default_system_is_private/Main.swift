import Distributed
distributed actor A {}
