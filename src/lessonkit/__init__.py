"""The `lesson` command, and what scripts, notebooks and checks may import."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonkit.grade.helpers import Hint, make_folder
    from lessonkit.report.seen import explain

__all__ = ["Hint", "explain", "make_folder"]


def __getattr__(name: str) -> object:
    """Import these on first use: `lesson --help` must not wait for langgraph."""
    if name not in __all__:
        raise AttributeError(f"module 'lessonkit' has no attribute {name!r}")
    module = "lessonkit.report.seen" if name == "explain" else "lessonkit.grade.helpers"
    return getattr(__import__(module, fromlist=[name]), name)
