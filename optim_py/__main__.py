"""`python -m optim_py` is `optim-py`."""

from optim_py.cli import main

raise SystemExit(main())
