import sys

from solitaire_poker.cli import main

sys.exit(main())
