"""Shows a run in a window, or in the terminal, and starts it again when its files are saved."""

import os
import sys
from contextlib import AbstractContextManager, ExitStack

from host_sim.frontends import live
from host_sim.portable.runner import Runner
from tools.common.errors import UserError
from tools.common.files import Watcher
from tools.sim.plan import Plan
from tools.sim.run import ProgramRun, Run


def show(run: Run | ProgramRun, plan: Plan) -> bool:
    """Returns False if there is nowhere to play."""
    for opener in (_terminal,) if plan.terminal_only else (_window, _terminal):
        with ExitStack() as stack:
            try:
                frontend = stack.enter_context(opener(run.sim))
            except live.Unavailable as error:
                if plan.terminal_only:
                    raise UserError(
                        f"--terminal cannot be used: {error}. Use --headless instead."
                    ) from error
                continue
            run.live = True
            watcher = Watcher(run.watched)
            # The front end closes first, so that what is said about the recording can be read.
            with run.playing(), stack:
                while live.play(run.sim, frontend, plan.until_ms, watcher.saved, plan.speed):
                    run.restart()
                    frontend.attach(run.sim)
            return True
    return False


def may_have_display() -> bool:
    if any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")):
        return True
    return sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ


def _window(sim: Runner) -> AbstractContextManager[live.Frontend]:
    if not may_have_display():
        raise live.Unavailable("there is no display")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from host_sim.frontends.window import open_window

    return open_window(sim)


def _terminal(sim: Runner) -> AbstractContextManager[live.Frontend]:
    from host_sim.frontends.terminal import open_terminal

    return open_terminal(sim)
