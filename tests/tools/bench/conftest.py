import pytest

from tools.bench import jobs


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    jobs.compile_all(folder)
    return folder
