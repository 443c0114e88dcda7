import pytest


@pytest.hookimpl(wrapper=True, tryfirst=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """These tests share one hub, and each further worker would set up another."""
    yield
    return 1
