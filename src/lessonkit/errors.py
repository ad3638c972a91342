"""The one error that the command line turns into a line and exit status 2."""


class Problem(Exception):
    """The command cannot do its job. The message says why, and what to do."""
