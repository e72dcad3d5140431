"""The `wtc` command. Each subcommand is a module with a `run`, imported only when it is called."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from wtc_core.cli.arguments import build_parser
from wtc_core.errors import WTCError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        if arguments.command is None:
            from wtc_core.launch import open_app

            return open_app(arguments.port, not arguments.no_browser)
        atexit.register(_skip_last_collection)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print(message, file=sys.stderr)
            import_module(f"wtc_core.cli.{arguments.command}").run(arguments)
    except WTCError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("Stopped.", 130)
    except MemoryError:
        return _fail("The computer ran out of memory. Close other programs, or use a smaller file.")
    except Exception as error:
        if os.environ.get("WTC_DEBUG"):
            raise
        return _fail(f"Something unexpected went wrong: {error!r}. Set WTC_DEBUG=1 to see where.")
    return 0


def _skip_last_collection() -> None:
    """Over all of torch it takes half a second. But Triton, from torch's CUDA build, would print pages about leaks."""
    if "triton" not in sys.modules:
        gc.freeze()


def _fail(message: str, code: int = 1) -> int:
    print(f"wtc: {message}", file=sys.stderr)
    return code
