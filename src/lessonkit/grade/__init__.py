"""Grade answers to an exercise by its own checks.py: one answer, a class, or drill after drill."""
