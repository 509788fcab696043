"""A fresh process for each trial, so that none gains from another's caches or memory."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from epf_reasoning.model.errors import EpfError


def in_child(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result."""
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(function, *arguments).result()
    except BrokenProcessPool:
        raise EpfError("a trial was killed, perhaps for memory; lower --objects") from None
