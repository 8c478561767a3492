from tests.host_sim.web.conftest import address, browser, site, visit  # noqa: F401
from tests.tools.conftest import new_board, run, short_patience, usb_ports  # noqa: F401
