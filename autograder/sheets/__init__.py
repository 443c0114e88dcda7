"""Sheets of the answers that need a person, for assistants to mark on their own machines."""
