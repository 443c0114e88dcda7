"""All that a course knows of its students is in gradebook.db, so a decision is one transaction.

records    what we keep, a `table` for each kind
ledger     those tables, and which attempt counts for whom
gradebook  nbgrader's own tables, through sqlite3: importing nbgrader takes as long as grading
"""
