from tools.board.storage import LAUNCHER, is_launcher


def test_the_launcher_is_known_with_either_line_ending():
    assert is_launcher(LAUNCHER)
    assert is_launcher(LAUNCHER.replace(b"\n", b"\r\n"))
    assert not is_launcher(LAUNCHER + b"# mine\n")
