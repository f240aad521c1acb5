"""`python -m actorlens_server` is `actorlens`."""

from actorlens_server.cli.main import main

raise SystemExit(main())
