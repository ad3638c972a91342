"""`python boot.py REQUEST` runs one job, in an interpreter where lessonkit may not be installed.

The package's folder stays off sys.path, so that it hides no module of the script's.
"""

import importlib.util
import json
import os
import sys

here = os.path.dirname(os.path.realpath(__file__))
if os.path.realpath(sys.path[0]) == here:
    del sys.path[0]
package = os.path.join(os.path.dirname(here), "__init__.py")
spec = importlib.util.spec_from_file_location("lessonkit", package)
assert spec and spec.loader
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])
run = importlib.import_module("lessonkit.run.child").run
# CPython keeps frames in 16 KB blocks, and maps and unmaps one each time a call crosses its end.
# While importing langgraph that can happen 16,000 times. One large frame gets a block with room.
run.__code__ = run.__code__.replace(co_stacksize=2**16)
run(json.loads(sys.argv[1]))
