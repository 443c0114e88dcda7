"""A course on JupyterHub, with a Unix account for each user.

layout.py      where a hub keeps things, and who teaches and studies on it
accounts.py    acting as another user
setting_up.py  makes the students' environment, the exchange and their settings
settings.py    what jupyterhub_config.py calls
inbound.py     reads a hand-in from the exchange, where its sender can write anything
exchange.py    our `collect` and `release_feedback`
"""
