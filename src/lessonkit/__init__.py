"""The `lesson` command: runs the course, checks its text, explains runs and grades answers."""
