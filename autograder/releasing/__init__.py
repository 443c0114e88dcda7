"""From lessons to a course's source/, and from there to its release/.

new_course    `init`, also from an earlier term
own_lessons   `new-lesson`, and building the lessons in COURSE/lessons/
upgrade       brings a newer Holdout's text into the lessons that can take it
releases      replaces release/ safely: `generating`, by nbgrader, between our `release_checks`
"""
