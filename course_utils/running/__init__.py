"""Runs a saved notebook the way it is marked. `holdout check` and the grader share all of it.

notebook_file  reads a file that may be damaged
recognition    finds which released notebook it is a version of
assembling     puts its cells into that one, by `tracing` them and reading their `declarations`
planning       turns the `assembly` into steps
supervisor     feeds the steps to a `runner`, and stops it at a limit
marking        turns the runner's `replies` into a result for each test cell
"""
