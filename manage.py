#!/usr/bin/env python
import sys

from draftlight.launch.cli import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
