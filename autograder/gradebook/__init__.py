"""nbgrader's gradebook, through sqlite3: importing nbgrader takes as long as grading a class.

The tests read it back through nbgrader's own API.
"""

from .book import Gradebook
from .entry import Entry
from .records import ByHand, Grade, Key, Student, Submission

__all__ = ["ByHand", "Entry", "Grade", "Gradebook", "Key", "Student", "Submission"]
