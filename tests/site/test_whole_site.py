"""On request: HOLDOUT_SITE=DIR builds or updates the whole site there, and works every control."""

import json
import os
from pathlib import Path

import pytest

from ..helpers import LESSONS, autograder
from .browsing import MEGABYTE, bytes_to_read_it_all, scrolls_sideways, served, troubles_of
from .reading import leaks_in

SITE = os.environ.get("HOLDOUT_SITE", "")
pytestmark = pytest.mark.skipif(not SITE, reason="It draws every picture. Set HOLDOUT_SITE=DIR.")


@pytest.fixture(scope="module")
def site():
    autograder("site", "-o", SITE)
    return Path(SITE).resolve()


def test_no_file_holds_an_answer(site):
    assert list(leaks_in(site, LESSONS.values())) == []


@pytest.mark.parametrize("name", ["index", *LESSONS])
def test_every_control(site, page, name):
    with served(site) as address:
        troubles = troubles_of(page, address)
        page.goto(f"{address}/{name}.html")
        assert bytes_to_read_it_all(page) < MEGABYTE
        for lab in page.locator(".lab").all():
            folder = lab.get_attribute("data-folder")
            captions = json.loads(page.locator(f'[id="{folder}"]').text_content())
            assert len(captions) == len(list((site / folder).glob("*.webp")))
            for control in lab.locator(
                ".control :is(input:not(:checked), button:enabled)"
            ).element_handles():
                before = lab.locator(".whole").get_attribute("src")
                if control.get_attribute("type") == "range":
                    control.press("End" if control.input_value() == "0" else "Home")
                else:
                    control.click()
                after = lab.locator(f'.whole:not([src="{before}"])').get_attribute("src")
                assert lab.locator(".caption").text_content() == captions[int(Path(after).stem)]
        page.set_viewport_size({"width": 360, "height": 740})
        assert not scrolls_sideways(page)
        assert troubles == []
