"""Hides an optional part of jsonschema from the processes that the tests start.

It checks web addresses, which nothing here needs, and compiles grammars for two seconds whenever
nbgrader or Jupyter starts.
"""

raise ImportError("left out of the tests")
