"""What the site itself says. The Russian is in the tool's catalogue."""

from lessonkit.words import later

WORDS = {
    "contents": later("Contents"),
    "lesson": later("Lesson"),
    "editor": later("Editor"),
    "welcome": later(
        "Everything here runs in this tab, on real LangGraph. Open an example, change it and run "
        "it. Your edits stay in this browser. The commands in the text are for a terminal, and "
        "you need none of them."
    ),
    "howTo": later(
        "On a drill or the exercise, Run also grades your answer. After a run, Step by step shows "
        "what each node did. The list of files has a blank page for a graph of your own."
    ),
    "differences": later(
        "Unlike in a terminal, parallel nodes take turns here, and a script cannot start a "
        "thread, reach the network or wait for input."
    ),
    "noScript": later("JavaScript is off, so nothing can be run. You can still read the lesson."),
    "noPython": later(
        "Python cannot start in this browser ({reason}). You can still read the lesson."
    ),
    "downloading": later("Downloading Python…"),
    "starting": later("Starting Python…"),
    "ready": later("Python is ready"),
    "running": later("Running…"),
    "file": later("File"),
    "examples": later("Examples"),
    "exercises": later("Exercises"),
    "others": later("Other files"),
    "data": later("The files of mini_repo"),
    "final": later("Final exercise"),
    "skip": later("Skip to the editor"),
    "empty": later("Write a script here, or copy one of the examples to start from."),
    "readOnly": later(
        "This file is only data for the graphs to read. It cannot be changed or run."
    ),
    "onPurpose": later("This script falls into these traps on purpose, to show them."),
    "undoMore": later("Each press brings back an earlier text. None is lost."),
    "blank": later("A graph of your own"),
    "solved": later("{done} of {total} solved"),
    "run": later("Run"),
    "stop": later("Stop"),
    "reset": later("Reset"),
    "undoReset": later("Undo reset"),
    "download": later("Download"),
    "wide": later("Hide the lesson"),
    "output": later("Result"),
    "steps": later("Step by step"),
    "keys": later("Ctrl+Enter runs the file. Esc and then Tab leaves the editor."),
    "next": later("Next: {name}"),
    "line": later("line {n}"),
    "nothingPrinted": later("The script printed nothing."),
    "stopped": later("Stopped."),
    "timedOut": later("It was stopped after {limit} seconds. Is there a loop that never ends?"),
    "flooded": later("It was stopped: it printed too much."),
    "crashed": later("Python itself crashed ({reason}), and is starting again."),
    "differs": later(
        "In a browser this script would not print what the lesson shows, so it can only be read "
        "here. Run it in a terminal."
    ),
    "notSaved": later(
        "This browser does not let the page save your edits. Download the file to keep them."
    ),
}
