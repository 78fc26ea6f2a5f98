"""Numba, set up once for the whole package."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

from kenmore.kernel.cache import Cache

Array: TypeAlias = NDArray[Any]
# One element of a structured array. Compiled code reads its fields by name.
Record: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

NONE = -1  # The index of nothing.
# Widens a narrow field, so that numba compiles each function for one type of integer.
as_int = cast(Callable[[Any], int], np.int64)
# An index that is never negative, which spares the check for counting from the end.
unsigned = cast(Callable[[Any], int], np.uint64)


def compiled(function: Function) -> Function:
    """Compile a loop. It cannot allocate: callers pass the arrays, so nothing counts references."""
    return _compile(function, forceinline=False)


def inlined(function: Function) -> Function:
    """Compile a short function into each of its callers."""
    return _compile(function, forceinline=True)


def announce_compiling(announce: Callable[[], None]) -> None:
    """Call `announce` once, if any loop turns out not to be in the cache."""
    once = cache(announce)

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            once()

        def on_end(self, _: object) -> None: ...

    event.register("numba:compile", Listener())


def _compile(function: Function, *, forceinline: bool) -> Function:
    dispatcher = numba.njit(
        function,
        nogil=True,
        _nrt=False,
        error_model="numpy",
        fastmath={"contract", "reassoc", "nsz", "arcp"},
        forceinline=forceinline,
        no_cfunc_wrapper=True,
    )
    dispatcher._cache = Cache(function)
    return cast(Function, dispatcher)
