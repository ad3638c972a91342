"""Compare the text of a course with what its scripts do."""
