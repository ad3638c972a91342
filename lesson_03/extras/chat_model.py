"""The model of examples 09 and 10: scripted by default, real with --live."""

import argparse
import os
import re
import unicodedata
from typing import Any, TypeVar

from langchain_core import exceptions
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from pydantic import SecretStr, ValidationError

Reply = TypeVar("Reply")

SCRIPTED_NOTICE = "Replies are scripted: nothing is sent anywhere. Add --live for real ones."
DEFAULT_MODEL = "gpt-6-luna"
TIMEOUT = 60  # seconds that the model may stay silent
MAX_TOKENS = 2000
MAX_INPUT = 300  # characters; Wikipedia refuses a longer search
CUT_OFF = (
    f"the model's reply was cut off at the limit of {MAX_TOKENS} tokens, which counts any "
    "reasoning too; raise MAX_TOKENS in chat_model.py, or choose another OPENAI_MODEL"
)

ADVICE = {
    exceptions.ModelAuthenticationError: "the model's server refused the key; check OPENAI_API_KEY",
    exceptions.ModelRateLimitError: "the model's rate limit or quota is used up; try again later",
    exceptions.ModelNotFoundError: "no such model there; check OPENAI_MODEL and OPENAI_BASE_URL",
    exceptions.ModelTimeoutError: "the model did not reply in time",
    exceptions.ModelConnectionError: "cannot reach the model's server; check OPENAI_BASE_URL",
}


class ServiceError(Exception):
    """A model or a search could not do its job. The message is for the user."""


class ScriptedModel(BaseChatModel):
    """Looks its reply up by prompt, since parallel nodes call it in no fixed order."""

    replies: dict[str, str]

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        prompt = messages[-1].text
        if prompt not in self.replies:
            raise ServiceError(f"no reply is scripted for the prompt {prompt!r}; add --live")
        return ChatResult(generations=[ChatGeneration(message=AIMessage(self.replies[prompt]))])

    def with_structured_output(self, schema: Any, **kwargs: Any) -> Runnable:
        return self | (lambda message: schema.model_validate_json(message.text))


def request_options() -> dict[str, Any]:
    """Name the model and the token limit, with no option that this server might refuse."""
    chosen = os.environ.get("OPENAI_MODEL")
    model = chosen or DEFAULT_MODEL
    server = os.environ.get("OPENAI_API_BASE") or os.environ.get("OPENAI_BASE_URL")
    at_openai = not server or re.search(r"\.openai\.(azure\.)?com\b", server)
    if not (at_openai or re.match(r"gpt-[5-9]|o\d", model)):
        # Ollama reads only max_tokens, which ChatOpenAI renames unless it is in extra_body.
        limit = {"max_tokens": MAX_TOKENS}
        return {"model": model, "extra_body": limit, "use_responses_api": False}
    # OpenAI's reasoning models refuse max_tokens, also through a proxy.
    options = {"model": model, "max_completion_tokens": MAX_TOKENS}
    if model == DEFAULT_MODEL and (at_openai or chosen):  # a local server may ignore the name
        options["reasoning_effort"] = "none"  # or it may spend every token before it answers
    return options


def live_model() -> BaseChatModel:
    """Connect to OpenAI, or to the compatible server that OPENAI_BASE_URL names."""
    try:
        from langchain_openai import ChatOpenAI
    except ImportError:
        raise ServiceError("--live needs a package: pip install langchain-openai") from None
    key = setting("OPENAI_API_KEY", "your key, or to any word if your server needs none")
    try:
        return ChatOpenAI(
            api_key=SecretStr(key),
            timeout=TIMEOUT,
            max_retries=0,  # a retry may wait for minutes, in silence
            **request_options(),
        )
    except Exception as error:  # the client parses the address here, with errors of its own
        raise ServiceError(f"cannot connect ({quote(error)}); check OPENAI_BASE_URL") from None


def ask(model: Runnable[Any, Reply], prompt: str) -> Reply:
    """Call a model. However that fails, raise a ServiceError that says why."""
    try:
        return model.invoke(prompt)
    except ServiceError:
        raise
    except Exception as error:  # on a body of the wrong shape, the client fails in many ways
        raise ServiceError(explain(error)) from None


def says_cut_off(details: object) -> bool:
    """Do a reply's details name the token limit, in the words of either of OpenAI's two APIs?"""
    return bool(re.search(r"reason\W+(length|max_output_tokens)['\"]", str(details)))


def explain(error: Exception) -> str:
    if isinstance(error, exceptions.ModelError):
        advice = (text for kind, text in ADVICE.items() if isinstance(error, kind))
        return next(advice, f"the model gave no answer: {quote(error)}")
    # Cut JSON fails to parse in several ways. Each error quotes the reply, or has it attached.
    reply = getattr(getattr(error, "response", None), "text", "")
    if says_cut_off(f"{error} {reply}"):
        return CUT_OFF
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        where = ".".join(str(part) for part in fault["loc"]) or "reply"
        return f"the model's reply does not fit the schema ({where}: {fault['msg']})"
    return f"the model's reply is malformed: {quote(error)}"


def setting(name: str, what: str) -> str:
    """Read a variable that goes into an HTTP header. An error never shows its value."""
    value = os.environ.get(name, "").strip()
    if not value:
        raise ServiceError(f"{name} is not set; set it to {what}")
    if not (value.isascii() and value.isprintable()):
        raise ServiceError(f"{name} may hold only printable ASCII characters")
    return value


def printable(text: str) -> str:
    """Put outside text on one line, without the control characters that a terminal obeys."""
    return "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))


def quote(complaint: object) -> str:
    """Shorten a server's complaint for the screen, and hide any key that it repeats."""
    text = printable(str(complaint))
    for name in ("OPENAI_API_KEY", "TAVILY_API_KEY"):
        key = printable(os.environ.get(name, ""))
        # A stand-in such as "x" or "ollama" is no secret, and may be part of the complaint's words.
        if len(key) >= (16 if key.isalpha() else 6):
            text = text.replace(key, f"<{name}>")
    return text[:300]


def read_arguments(name: str, scripted: str) -> tuple[str, bool]:
    """Read `[NAME] [--live]` from the command line. Only the scripted input works offline."""
    parser = argparse.ArgumentParser(epilog="README.md, beside this script, lists the variables.")
    parser.add_argument(
        "text", metavar=name, nargs="?", default=scripted, help="default: %(default)s"
    )
    parser.add_argument("--live", action="store_true", help="use real services, not the script")
    args = parser.parse_args()
    text = printable(args.text)
    if not re.search(r"\w", text) or len(text) > MAX_INPUT:
        parser.error(f"{name} must hold a word, and at most {MAX_INPUT} characters")
    if text != scripted and not args.live:
        parser.error(
            f"only {scripted!r} has scripted replies. For another {name.lower()}: "
            "pip install langchain-openai, set OPENAI_API_KEY and add --live"
        )
    return text, args.live
