"""Runs one example once for each environment, since importing its library is most of the work.

It prints, as JSON, what the example printed each time.
"""

import io
import json
import os
import runpy
import sys
from contextlib import redirect_stdout, suppress

example, printed = sys.argv[1], []
for variables in json.loads(sys.argv[2]):
    os.environ.update(variables)
    sys.modules.pop("shop", None)  # it reads its run's address as it is imported
    sys.argv = ["virtual_time.py", example]
    # The launcher has told the run of a crash.
    with redirect_stdout(io.StringIO()) as output, suppress(Exception, SystemExit):
        runpy.run_path("virtual_time.py", run_name="__main__")
    printed.append(output.getvalue())
print(json.dumps(printed))
