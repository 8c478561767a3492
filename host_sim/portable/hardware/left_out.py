"""Tells a program why a name is missing: the simulator leaves it out, or a board lacks it too."""

# What an ESP32 has and a fake may lack.
_ON_A_BOARD = {
    "esp32": """HEAP_DATA HEAP_EXEC NVS PCNT Partition RMT ULP gpio_deep_sleep_hold
        idf_heap_info idf_task_info mcu_temperature raw_temperature wake_on_ext1 wake_on_gpio
        wake_on_touch wake_on_ulp""",
    "framebuf": "FrameBuffer1",
    "machine": """ADCBlock DAC DEEPSLEEP DEEPSLEEP_RESET EXT0_WAKE EXT1_WAKE Encoder Counter
        HARD_RESET I2CTarget I2S PIN_WAKE PWRON_RESET PinBase SDCard SLEEP SOFT_RESET Signal
        SoftI2C SoftSPI TIMER_WAKE TOUCHPAD_WAKE TouchPad UART ULP_WAKE USBDevice WDT WDT_RESET
        bootloader deepsleep dht_readinto disable_irq enable_irq mem8 mem16 mem32 mem_backup
        reset_cause sleep soft_reset time_pulse_us unique_id wake_pins wake_reason""",
    "os": """VfsFat VfsLfs2 chdir dupterm dupterm_notify getcwd listdir mount rmdir sep statvfs sync
        umount unlink urandom""",
    "os.uname()": "nodename release sysname version",
    "select": "POLLERR POLLHUP POLLIN POLLOUT select",
    "select.poll()": "modify poll register unregister",
    "ADC": """ATTN_2_5DB ATTN_6DB WIDTH_9BIT WIDTH_10BIT WIDTH_11BIT WIDTH_12BIT WIDTH_13BIT atten
        block deinit init read_uv width""",
    "I2C": """init readfrom readfrom_into readfrom_mem readfrom_mem_into readinto start stop write
        writeto_mem""",
    "PWM": "duty duty_ns",
    "Pin": """DRIVE_0 DRIVE_1 DRIVE_2 DRIVE_3 IRQ_FALLING IRQ_RISING OPEN_DRAIN WAKE_HIGH
        WAKE_LOW irq toggle""",
    "SPI": "read readinto write_readinto",
    "Timer": "ONE_SHOT PERIODIC value",
}


def missing(owner: str, name: str) -> AttributeError:
    if name in _ON_A_BOARD.get(owner, "").split():
        return AttributeError(f"the simulator leaves out {owner}.{name}, which a real board has")
    return AttributeError(f"MicroPython's {owner} has no attribute '{name}', here or on a board")


class FakeModule:
    _name: str

    def __getattr__(self, name: str) -> object:
        if name == "__name__":
            return self._name
        if name == "__all__":  # for `from module import *`
            return [key for key in dir(type(self)) + list(self.__dict__) if key[0] != "_"]
        raise missing(self._name, name)
