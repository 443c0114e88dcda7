"""From a platform's download to nbgrader's submitted/ folder.

download   the files of a zip or a folder
layouts/   whose each file is, by the platform's way of naming it
sorting    which lesson each upload is
intake     all of that, kept as an `attempt` in the `ledger`
settling   an instructor's word on whose an attempt is
placing    brings submitted/ and the gradebook in line with the ledger
"""
