"""A platform's own gradebook export, and filling one of its columns with marks."""
