"""The `lsp` command."""

import gc
import os
from argparse import Namespace
from importlib.util import find_spec

from univocal.cli.opening import find_root
from univocal.core.errors import UnivocalError
from univocal.engine.policy import PASSED
from univocal.repo.cache import Cache, default_folder


def run(flags: Namespace) -> int:
    if find_spec("pygls") is None:
        raise UnivocalError(
            "the editor server needs pygls; install the extra univocal[lsp], "
            'or run pip install "pygls>=3,<4" where univocal is installed'
        )
    from univocal.editor.server import Server

    cache = Cache(None if flags.no_cache else default_folder())
    server = Server(lambda file: find_root(flags.root, [os.path.realpath(file)]), cache)
    # Unlike a run, a server must free what it no longer needs. Its modules it always needs.
    gc.freeze()
    gc.enable()
    server.start_io()
    # The protocol asks for 1 when the editor ends a server that it has not shut down.
    return PASSED if server.is_shut_down else 1
