"""`python boot.py REQUEST` loads this folder as a package and runs one job.

The package gets a private name and stays off sys.path, so it cannot hide a module of the script's.
"""

import importlib.util
import json
import os
import sys

here = os.path.dirname(os.path.realpath(__file__))
if os.path.realpath(sys.path[0]) == here:
    del sys.path[0]
spec = importlib.util.spec_from_file_location("_lesson_probe", os.path.join(here, "__init__.py"))
assert spec and spec.loader
probe = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(probe)
# CPython keeps frames in 16 KB blocks, and maps and unmaps one each time a call crosses its end.
# While importing langgraph that can happen 16,000 times. One large frame gets a block with room.
probe.run.__code__ = probe.run.__code__.replace(co_stacksize=2**16)
probe.run(json.loads(sys.argv[1]))
