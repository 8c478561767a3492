"""Shares a test's cases between `make test` and `make test-slow`."""

import pytest


def sample(cases, quick):
    """Marks every case slow but those in `quick`. A tuple is a case of several arguments."""
    cases = list(cases)
    assert all(case in cases for case in quick), "a quick case is not among the cases"
    return [
        pytest.param(
            *(case if type(case) is tuple else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]
