"""Making Linux's C library reuse the memory that is freed, and give it back. Other systems do so unasked."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from malloc.h
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_memory_between_threads() -> None:
    """By default there are eight pools a core, and what one thread frees is of no use to the others.

    Each frame runs on a new thread, so in time every pool grows to the size of the largest work.
    Call this early: it has no effect once eight pools exist.
    """
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
