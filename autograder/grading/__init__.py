"""Grading, on nbgrader's own folders and gradebook.

whole_class   shares hand-ins among workers, and is the gradebook's one writer
worker        skips a hand-in that has not changed, and stages the others' results
hand_in       finds a student's notebooks and runs them; `points` then gives the `result`
assignment    the released notebooks with their current tests
autograded    the notebook that Formgrader shows
sandbox       starts confined runners: `warm` forks them, and `confinement` shuts them in
on_gradescope the same grading, of one hand-in, in Gradescope's container
self_test     proves the confinement before any student's code runs
"""
