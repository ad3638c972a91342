"""Turn results into lines, Mermaid and HTML. Only `terminal` prints."""
