"""A chat model that gives the replies it was handed, in order."""

from itertools import count

from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

ids = count(1)


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def model(*replies):
    return Scripted(messages=iter(replies), disable_streaming=True)


def calls(*tools):
    """Each tool is (name, arguments)."""
    made = [{"name": name, "args": args, "id": f"call{next(ids)}"} for name, args in tools]
    return AIMessage("", tool_calls=made)
