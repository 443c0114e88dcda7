"""`autograder site`: the lessons as static pages, with every picture of every lab.

sources   which lessons go in, and which of their answers may be run
cells     runs a notebook's cells, for their outputs
labs      the labs that a notebook shows: their settings, and all that their pictures rest on
drawing   draws those pictures
folder    the site's folder, and which files in it are ours
tasks     that slow work, in pieces that are kept
pages     the HTML, from `templates/` and `static/`, with its `prose` and its labs' `figures`
build     does whatever has not been done
"""
