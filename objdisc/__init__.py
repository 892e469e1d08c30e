"""Find the objects in a folder of unlabelled images, group them into classes, and search by object."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from objdisc.data.images import InputError
    from objdisc.discovery.discover import discover
    from objdisc.discovery.joint import JointOptions
    from objdisc.discovery.results import Discovery
    from objdisc.interface.saved import load
    from objdisc.retrieval.index import Index
    from objdisc.retrieval.queries import Results

__all__ = ["Discovery", "Index", "InputError", "JointOptions", "Results", "discover", "load"]

# Each name is imported when it is first used, so that `import objdisc` is instant.
_HOMES = {
    "Discovery": "discovery.results",
    "Index": "retrieval.index",
    "InputError": "data.images",
    "JointOptions": "discovery.joint",
    "Results": "retrieval.queries",
    "discover": "discovery.discover",
    "load": "interface.saved",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'objdisc' has no attribute {name!r}")
    return getattr(import_module(f"objdisc.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
