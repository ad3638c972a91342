"""Stands in for a JSON library with no wasm wheel. Only LangGraph's HTTP client would write."""

from json import JSONDecodeError, loads

__all__ = ["JSONDecodeError", "loads"]
