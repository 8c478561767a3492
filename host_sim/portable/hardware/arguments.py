"""Checks the arguments of a fake built-in function, as MicroPython checks those of a real one."""


def checked_int(number: int) -> int:
    if not isinstance(number, int):
        raise TypeError(f"can't convert {type(number).__name__} to int")
    return number


def checked_float(number: float) -> float:
    if not isinstance(number, (int, float)):
        raise TypeError(f"can't convert {type(number).__name__} to float")
    return number
