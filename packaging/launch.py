"""Where the self-contained app starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # The draw, the referee and the hall each start the app again as their own process. This is where those turn off.
    multiprocessing.freeze_support()

    from tdapp.cli.main import main

    sys.exit(main())
