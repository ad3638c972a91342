"""Start scripts and jobs in any interpreter.

runner.py and processes.py are the parent's side. The rest runs in the examined interpreter.
"""
