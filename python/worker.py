"""Runs a project's Python tools for deskcheck. The argument is the file that holds the settings."""

import sys

from deskcheck_worker.main import main

if __name__ == "__main__":
    # The project's modules must not find this folder.
    sys.path.pop(0)
    main(sys.argv[1:])
