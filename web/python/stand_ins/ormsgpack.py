"""Stands in for ormsgpack, which has no wasm wheel, as far as LangGraph's checkpointers use it."""

from collections.abc import Callable
from enum import Enum
from typing import Any

import msgpack

# What these options ask for is what msgpack does anyway.
OPT_NON_STR_KEYS = OPT_REPLACE_SURROGATES = OPT_PASSTHROUGH_UUID = 0
OPT_PASSTHROUGH_DATACLASS = OPT_PASSTHROUGH_DATETIME = OPT_PASSTHROUGH_ENUM = 0
Ext, MsgpackEncodeError = msgpack.ExtType, TypeError


def packb(value: Any, default: Callable[[Any], Any], option: int = 0) -> Any:
    def simpler(item: Any) -> Any:
        bases = [base for base in (dict, list, str, int) if isinstance(item, base)]
        if type(item) is tuple:
            return list(item)
        return bases[0](item) if bases and not isinstance(item, Enum) else default(item)

    return msgpack.packb(value, default=simpler, strict_types=True, unicode_errors="replace")


def unpackb(data: bytes, ext_hook: Any = Ext, option: int = 0) -> Any:
    def as_dict(pairs: Any) -> dict[Any, Any]:
        return {tuple(key) if type(key) is list else key: value for key, value in pairs}

    return msgpack.unpackb(data, ext_hook=ext_hook, strict_map_key=False, object_pairs_hook=as_dict)
