"""Make thumbnails for a photo album."""

import asyncio
import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Album(TypedDict):
    photos: list[str]
    thumbs: Annotated[list[str], operator.add]


async def make_thumbnail(photo: str):
    return {"thumbs": [f"small_{photo}"]}


def each_photo(album: Album):
    return [Send("make_thumbnails", photo) for photo in album["photos"]]


studio = StateGraph(Album)
studio.add_node("open_album", lambda a: {"photos": ["beach.jpg", "dog.jpg"]})
studio.add_node(make_thumbnail)
studio.add_edge(START, "open_album")
studio.add_conditional_edges("open_album", each_photo, ["make_thumbnail"])
print(asyncio.run(studio.compile().ainvoke({})))
