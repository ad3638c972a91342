"""`python -m lessonkit` is the `lesson` command."""

from lessonkit.cli import main

main()
