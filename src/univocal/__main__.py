import sys

from univocal.cli.main import main

sys.exit(main())
