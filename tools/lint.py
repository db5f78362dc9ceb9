"""ruff on everything, notebooks and tests too; mypy on the source."""

import subprocess
import sys

if __name__ == "__main__":
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])
    sys.exit(any([subprocess.call([sys.executable, "-m", *check]) for check in checks]))
