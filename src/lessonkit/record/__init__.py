"""Watch graphs run, and describe what they did as plain data.

This runs in the examined interpreter. It imports only the standard library, langgraph and
langchain-core, and holds no wording.
"""
