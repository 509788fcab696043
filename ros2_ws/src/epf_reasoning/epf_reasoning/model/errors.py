"""The errors that a caller can cause."""

import importlib
from types import ModuleType


class EpfError(Exception):
    """Bad input. The message is one line that says where, what, and what to do."""

    suggestions: tuple[str, ...] = ()
    """For a question that was not understood, up to three whole ones that would be answered."""


class UnknownNameError(EpfError):
    """A word or name matches nothing in the knowledge base."""


class AmbiguousNameError(EpfError):
    """A word or name matches several things."""


class LimitError(EpfError):
    """Input, or the work that it causes, is past a stated limit."""


class UnavailableError(EpfError):
    """An optional part (a model, a prover, a library) is missing or does not answer."""


def optional_import(module: str, package: str) -> ModuleType:
    """A module that EPF can be installed without. `package` is what to ask pip for."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise UnavailableError(f"{module} is not installed; run: pip install {package}") from error
