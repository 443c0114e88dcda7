"""The exercises, and how an answer is judged. No answer is in here.

exercise   what an exercise is made of: cases, parts, and how to observe a result
cases/     the exercises of each lesson
calling    runs a function on the cases, and keeps `plain` data about what it did
observing  turns that into `facts`, once `forms` has found it usable
judging    gives the `verdict`: `comparing` finds what fails, and `mistakes` names it
scoring    gives it instead where a model is trained and its error decides
recorded/  the facts of the right answer and of each known mistake, on the public cases
checking   `check`, which does all of this for a student
"""
