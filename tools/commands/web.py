"""Build the browser version, and serve it on this computer until Ctrl-C.

It is the unchanged firmware on MicroPython's WebAssembly build, with a level editor.
The folder is a static site: copy it to any web host, under any path.
The first build fetches MicroPython with npm, which comes with Node.js.
"""

import argparse
from contextlib import suppress
from pathlib import Path

from tools.common.options import whole_number
from tools.formats.rule_limits import require_valid_rules
from tools.web.server import HOST, open_server
from tools.web.site import build_site, try_firmware

_LAST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("build/web"),
        metavar="DIR",
        help="build in DIR: new, empty, or an earlier build (default: %(default)s)",
    )
    parser.add_argument(
        "--with-micropython",
        action="store_true",
        help="download MicroPython for both chips into the site, for boards that have none "
        "(default: the page asks its visitor for the file)",
    )
    serving = parser.add_mutually_exclusive_group()
    serving.add_argument(
        "--port",
        type=whole_number(0, _LAST_PORT),
        default=8000,
        metavar="N",
        help="serve on this port; 0 takes any free one (default: %(default)s)",
    )
    serving.add_argument("--build-only", action="store_true", help="build, and do not serve")


def run(args: argparse.Namespace) -> int:
    require_valid_rules()
    try_firmware()
    size = build_site(args.out, args.with_micropython)
    print(f"Built {args.out} ({size / 1000:.0f} kB).")
    if not args.build_only:
        with open_server(args.out, args.port) as server, suppress(KeyboardInterrupt):
            print(f"Play at http://{HOST}:{server.server_port}/ (Ctrl-C stops).", flush=True)
            server.serve_forever()
    return 0
