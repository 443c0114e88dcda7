"""A course on disk: its `folder`, `privacy` and nbgrader `settings`, and a hand-in's `receipts`."""
