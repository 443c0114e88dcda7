"""From a platform's download to attempts in the ledger.

download   the files of a zip or a folder
layouts/   whose each file is, by the platform's way of naming it
sorting    which lesson each upload is, and which lessons the download is for
intake     keeps each as an attempt
"""
