"""What each pin of a chip can do, after MicroPython's ports/esp32."""


class Chip:
    def __init__(
        self,
        description: str,
        *,
        pins: list[int],
        flash_pins: list[int],
        input_only: list[int],
        adc: list[int],
        rtc: list[int],
        default_miso: dict[int, int],
        floats_in_sleep: bool,
    ) -> None:
        self.description = description  # as os.uname() gives it
        self.pins = pins
        self.flash_pins = flash_pins
        self.input_only = input_only  # these have no pull resistors either
        self.adc = adc
        self.rtc = rtc  # these can wake the chip
        self.default_miso = default_miso  # by SPI bus
        self.floats_in_sleep = floats_in_sleep  # every pin that is not held


ESP32 = Chip(
    "Generic ESP32 module with ESP32",
    pins=[pin for pin in range(40) if pin not in (20, 24, 28, 29, 30, 31)],
    flash_pins=list(range(6, 12)),
    input_only=list(range(34, 40)),
    adc=[0, 2, 4, 12, 13, 14, 15, 25, 26, 27] + list(range(32, 40)),
    rtc=[0, 2, 4, 12, 13, 14, 15, 25, 26, 27] + list(range(32, 40)),
    default_miso={1: 12, 2: 19},
    floats_in_sleep=False,
)
ESP32_S3 = Chip(
    "Generic ESP32S3 module with ESP32S3",
    pins=list(range(22)) + list(range(26, 49)),
    flash_pins=list(range(26, 33)),
    input_only=[],
    adc=list(range(1, 21)),
    rtc=list(range(22)),
    default_miso={1: 13, 2: 37},
    floats_in_sleep=True,
)
