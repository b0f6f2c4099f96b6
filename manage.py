#!/usr/bin/env python
"""Django's management commands, and those of `solitaire-poker`."""

import sys

from solitaire_poker.cli import main

if __name__ == "__main__":
    sys.exit(main())
