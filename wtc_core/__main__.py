import sys

from wtc_core.cli import main

sys.exit(main())
