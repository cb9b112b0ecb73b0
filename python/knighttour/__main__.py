"""`python -m knighttour`."""

import sys

from knighttour._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
