"""Stands in for a panel whose settings are in doubt. It touches no pin."""

from deck.panels import Panel


class AbsentPanel(Panel):
    present = False

    def show(self, frame: bytearray) -> None:
        pass
