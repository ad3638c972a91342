"""Check the lesson against other langgraph releases."""
