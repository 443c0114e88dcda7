"""From an attempt's files to an item for each cell that carries marks. Nothing here stores one.

worker        shares attempts among the cores
hand_in       finds the notebooks and the data in an attempt
examiner      runs them, and `items` says what each cell has earned
assignment    the released notebooks with their current tests
autograded    the notebook that Formgrader shows
sandbox       starts confined runners: `fork_server` forks them, and `confinement` shuts them in
rehearsal     what the fork server does once, so that no fork has to
self_test     proves the confinement before any student's code runs
on_gradescope the same grading, of one hand-in, in Gradescope's container
"""
