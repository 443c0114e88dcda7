"""How each platform's download says whose a file is, and when it was handed in."""
