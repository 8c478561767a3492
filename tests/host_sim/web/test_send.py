"""Send to my deck: Chromium, a fake navigator.serial, and a virtual board at its far end."""

import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from host_sim.cpython.runtime import load_firmware
from host_sim.portable.frames import RED
from tests.support.board_files import files_on, put
from tests.support.cable import Cable
from tests.tools.board.install.test_game_on_board import shows_title
from tests.tools.board.install.test_games import play_for
from tools.board.storage import digest
from tools.formats.game_file import MAX_SOURCE_BYTES

pytestmark = pytest.mark.slow

RELEASES = Path(__file__).parents[2] / "releases"
GAME = b"def update(deck):\n    deck.canvas.fill(1)\n"
PLAIN_COPY = {"/snake/__init__.py": b"VERSION = '1.10.0'", "/main.py": b"print('boots again')"}
OLD_GAME = {"/games/Pong.py": b"old"}
VERDICT = re.compile("^(Sent|Not sent|This browser)")
ADD_BUTTON = """async () => {
  const { wireSendButton } = await import(new URL("send.js", document.baseURI));
  const button = Object.assign(document.createElement("button"), { id: "test-send" });
  const status = Object.assign(document.createElement("p"), { id: "test-sent" });
  document.body.prepend(button, status);
  wireSendButton(button, status, () => window.toSend);
}"""


class Sender:
    def __init__(self, page, board):
        self.page, self.board, self.cable = page, board, Cable(page, board)
        page.evaluate(ADD_BUTTON)

    def start(self, data=GAME, name="pong.py", kind="game"):
        self.page.evaluate(
            """([kind, name, data]) => {
              window.toSend = { kind, name, bytes: Uint8Array.from(data) };
              document.getElementById("test-sent").textContent = "";
              document.getElementById("test-send").click();
            }""",
            [kind, name, list(data)],
        )

    def verdict(self, status="#test-sent"):
        expect(self.page.locator(status)).to_have_text(VERDICT)
        assert not self.page.evaluate("fakePort.isOpen")
        return self.page.text_content(status)

    def send(self, *file, **parts):
        self.start(*file, **parts)
        return self.verdict()


@pytest.fixture
def plug_in(visit, new_board):
    senders = []

    def plug_in(files, **model):
        board = new_board(**model)
        put(board, files)
        senders.append(Sender(visit().page, board))
        return senders[-1]

    yield plug_in
    for sender in senders:
        sender.cable.close()


def digests(files):
    return {path[1:]: digest(data) for path, data in files.items()}


def test_a_level_and_a_game_reach_a_running_deck_over_a_paced_line(visit, new_board, run):
    board = new_board(paced=True, read_us=0, erase_ms=0)
    assert run("flash", board)[0] == 0
    board.wait_until(lambda: shows_title(board))
    running_from = len(board.console)
    page = visit().page
    sender = Sender(page, board)
    frames = []

    def watch_panel(data):
        if data == b"\x04":  # before the soft reset, after which a virtual panel shows anything
            frames.append(board.frame)
        return data

    sender.cable.on_write = watch_panel
    page.click("#open-editor")
    page.fill("[name=name]", "My maze")
    page.click("#send-level")
    assert sender.verdict("#level-sent").startswith("Sent as /levels/my-maze.txt.")
    assert set(frames[0]) == {0}
    assert b"KeyboardInterrupt" in board.console[running_from:]
    board.wait_until(lambda: shows_title(board))
    page.click("#close-editor")

    page.click("#open-code")
    page.fill("#code-name", "pong")
    page.click(".CodeMirror")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(GAME.decode() + "# a line to fill several chunks\n" * 100)
    page.click("#code-send")
    said = sender.verdict("#code-status")
    assert said.startswith("Sent as /games/pong.py. When the deck shows SNAKE, press up and choose")
    assert "PONG. To leave your game, hold A and down" in said
    sender.cable.close()
    board.wait_until(lambda: shows_title(board))
    for tilt in (-100, 0):
        board.tilt(0, tilt)
        play_for(board, 200)
    board.set_button("a", True)
    board.wait_until(lambda: set(board.frame) == {RED})


@pytest.mark.parametrize("fat", [False, True])
def test_only_a_different_namesake_is_asked_about(plug_in, fat):
    sender = plug_in(PLAIN_COPY | OLD_GAME, fat=fat)
    assert sender.send(b"old").startswith("Sent")  # Playwright says no to any question.
    assert sender.send() == "Not sent. The deck keeps its pong."
    assert sender.send(b"old").startswith("Sent")
    sender.page.once("dialog", lambda dialog: dialog.accept())
    assert sender.send(name="PONG.py").startswith("Sent as /games/Pong.py.")
    assert files_on(sender.board) == digests(PLAIN_COPY | {"/games/Pong.py": GAME})


def test_names_and_text_stay_data(plug_in):
    sender = plug_in(PLAIN_COPY)
    name, data = 'it\'s "é" <b>\x04.py', bytes(range(256))
    for _ in range(2):
        assert sender.send(data, name).startswith(f"Sent as /games/{name}.")
    for bad in "../main.py", ".hidden.py":
        assert "Rename it" in sender.send(name=bad)
    assert "Shorten it" in sender.send(bytes(MAX_SOURCE_BYTES + 1))
    assert files_on(sender.board) == digests(PLAIN_COPY | {f"/games/{name}": data})


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_an_older_release_is_left_alone(plug_in, release):
    with zipfile.ZipFile(RELEASES / release / "flashed.zip") as image:
        files = {f"/{name}": image.read(name) for name in image.namelist()}
    sender = plug_in(files)
    assert "is older than this page's. Install it again" in sender.send()
    assert files_on(sender.board).keys() == digests(files).keys()


def test_a_game_replaces_a_folder_of_its_name_whole(plug_in):
    sender = plug_in(PLAIN_COPY | {"/games/pong/main.py": b"old", "/games/pong/art.bin": b"old"})
    assert sender.send() == "Not sent. The deck keeps its pong."
    sender.page.once("dialog", lambda dialog: dialog.accept())
    assert sender.send().startswith("Sent as /games/pong.py.")
    assert files_on(sender.board) == digests(PLAIN_COPY | {"/games/pong.py": GAME})


def test_a_board_without_snake_is_left_alone(plug_in):
    files = {"/snake.py": b"open('ran', 'w').close()"}
    sender = plug_in(files)
    assert "has no Snake. Install" in sender.send()
    assert files_on(sender.board) == digests(files)


def test_a_full_folder_takes_no_new_name(plug_in):
    limit = load_firmware("snake.files.library").MAX_FILES
    sender = plug_in(PLAIN_COPY | {f"/games/{n}.py": b"" for n in range(limit - 1)})
    assert sender.send().startswith("Sent")
    assert f"reads only {limit}. Add fewer" in sender.send(name="more.py")
    assert sender.send().startswith("Sent")


def pull_cable(data):
    if b"dumps(addon_finish" in data:
        raise OSError
    return data


@pytest.mark.parametrize(
    ("model", "on_write", "cause", "left"),
    [
        ({"blocks": 9}, bytes, "flash is full. Remove", set()),
        ({}, lambda data: data.replace(b"A" * 16, b"B" * 16), "damaged on its way", set()),
        ({}, pull_cable, "connection was lost. Check the cable", {"games/.incoming/new"}),
    ],
    ids=["full flash", "noise", "pulled cable"],
)
def test_a_failed_upload_keeps_the_old_file(plug_in, model, on_write, cause, left):
    sender = plug_in(PLAIN_COPY | OLD_GAME, **model)
    sender.cable.on_write = on_write
    sender.page.on("dialog", lambda dialog: dialog.accept())
    assert cause in sender.send(bytes(MAX_SOURCE_BYTES))
    if not left:
        sender.board.wait_until(lambda: b"boots" in sender.board.console.rpartition(b"raw REPL")[2])
    after = files_on(sender.board)
    assert {path: after[path] for path in after.keys() - left} == digests(PLAIN_COPY | OLD_GAME)


@pytest.mark.parametrize(
    ("last_words", "cause"), [(b"", "No MicroPython answers"), (b"import", "stopped answering")]
)
def test_silence_has_a_deadline(plug_in, last_words, cause):
    sender = plug_in(PLAIN_COPY)
    lost = []

    def go_deaf(data):
        if lost or last_words in data:
            lost.append(data)
        return b"" if lost else data

    sender.cable.on_write, sender.cable.mute = go_deaf, not last_words
    sender.page.clock.install()
    sender.start()
    for _ in range(500):
        if VERDICT.match(sender.page.text_content("#test-sent")):
            break
        sender.page.clock.run_for(1000 if lost else 10)
    assert cause in sender.page.text_content("#test-sent")
    if not last_words:  # It tried to wake the deck.
        assert sender.page.evaluate("fakePort.signals.map(set => set.requestToSend)") == [1, 0]
    assert not sender.page.evaluate("fakePort.isOpen")


def test_line_errors_and_other_output_are_passed_over(plug_in):
    chatter = (
        b"import machine\nmachine.WDT(timeout=2000)\n"
        b"machine.Timer(0).init(period=20, callback=lambda _: print('OK> tick'))\n"
    )
    sender = plug_in(PLAIN_COPY | {"/boot.py": chatter})
    sender.page.evaluate(
        "fakePort.lineErrors = ['BreakError', 'FramingError', 'BufferOverrunError', 'ParityError']"
    )
    assert sender.send().startswith("Sent as /games/pong.py.")
    assert sender.page.evaluate("fakePort.lineErrors") == []


def test_a_busy_port_no_port_and_no_web_serial(plug_in):
    sender = plug_in({})
    page = sender.page
    page.evaluate("fakePort.busy = true")
    assert "cannot be opened. Close any program" in sender.send()
    page.evaluate("() => { navigator.serial.requestPort = () => Promise.reject(new Error()); }")
    assert "No port was chosen" in sender.send()
    page.evaluate("delete navigator.serial; delete Navigator.prototype.serial")
    assert "has no Web Serial" in sender.send()
    with page.expect_download() as download:
        page.locator("#test-sent a").dispatch_event("click")
    assert download.value.suggested_filename == "pong.py"
    assert download.value.path().read_bytes() == GAME
