"""Run a script inside `with explain()`, and print the report: in_a_block.py SCRIPT [ARGS]"""

import runpy
import sys

from lessonkit import explain

if __name__ == "__main__":
    del sys.argv[0]
    with explain() as seen:
        runpy.run_path(sys.argv[0], run_name="__main__")
    print(seen)
