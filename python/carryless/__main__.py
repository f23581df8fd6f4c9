"""The `carryless` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only run after the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["carryless", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
