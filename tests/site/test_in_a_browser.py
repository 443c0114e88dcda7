from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import expect

from .browsing import MEGABYTE, bytes_to_read_it_all, scrolls_sideways, served, troubles_of

STYLE = "(element, name) => getComputedStyle(element)[name]"


def shown(lab, caption):
    """The address of the picture, once it has this caption."""
    expect(lab.locator(".caption").first).to_have_text(caption)
    picture = lab.locator("img:visible").first
    picture.evaluate("(image) => image.decode()")
    expect(lab.get_by_role("img", name=caption).first).to_be_visible()
    return picture.get_attribute("src")


def test_by_keyboard_from_a_server(built, page):
    _, site = built
    with served(site) as address:
        troubles = troubles_of(page, address)
        page.goto(f"{address}/index.html")
        page.get_by_role("link", name="Gradient clipping").press("Enter")
        page.wait_for_url("**/clipping.html")
        assert 10_000 < bytes_to_read_it_all(page) < MEGABYTE
        assert page.locator("math msqrt").is_visible()
        assert page.locator(".task .k").first.text_content() == "def"

        hint = page.get_by_text("First work out the size")
        assert not hint.is_visible()
        page.get_by_text("Hint 1").press("Enter")
        assert hint.is_visible()

        lab, keys = page.get_by_role("figure", name="Dice"), page.keyboard
        pictures = [shown(lab, "6 sides, red, throw 0, bonus 5")]
        with page.expect_request("**/dice-*/0.webp"):  # its neighbour, before any move
            lab.get_by_role("slider", name="sides").focus()
        keys.press("ArrowLeft")
        pictures.append(shown(lab, "4 sides, red, throw 0, bonus 5"))
        for key in ("Tab", "ArrowRight"):
            keys.press(key)
        pictures.append(shown(lab, "4 sides, </script>, throw 0, bonus 5"))
        for key in ("Tab", "Enter"):
            keys.press(key)
        pictures.append(shown(lab, "4 sides, </script>, throw 1, bonus 5"))
        assert len({(site / each).read_bytes() for each in pictures}) == 4
        for _ in range(9):
            keys.press("Enter")
        assert shown(lab, "4 sides, </script>, throw 0, bonus 5") == pictures[2]

        keys.press("f")
        expect(page.locator(".lab:fullscreen .title")).to_have_text("Dice")
        assert lab.locator(".whole").bounding_box()["width"] > 1300
        lab.get_by_role("button", name="Pin").press("Enter")
        lab.get_by_role("slider").press("End")
        shown(lab, "6 sides, </script>, throw 0, bonus 5")
        expect(lab.locator(".pinned")).to_contain_text("4 sides")
        expect(lab.locator(".pinned .caption")).to_be_in_viewport()
        keys.press("f")
        expect(page.locator(":fullscreen")).to_have_count(0)

        with page.expect_download() as download:
            page.get_by_role("link", name="Notebook", exact=True).click()
        released = built[0] / "release/clipping/clipping.ipynb"
        assert Path(download.value.path()).read_bytes() == released.read_bytes()
        assert troubles == []


def test_on_a_phone_from_a_folder_in_both_themes_and_in_print(built, page):
    _, site = built
    troubles, body = troubles_of(page, site.as_uri()), page.locator("body")
    page.set_viewport_size({"width": 320, "height": 740})
    page.emulate_media(color_scheme="dark")
    for name in ("index", "refresher", "clipping"):
        page.goto(f"{site.as_uri()}/{name}.html")
        assert not scrolls_sideways(page)
        for link in page.locator("a").evaluate_all(
            "(all) => all.map((a) => a.getAttribute('href'))"
        ):
            file, _, id = unquote(link).partition("#")
            text = (site / (file or f"{name}.html")).read_text(encoding="utf-8")
            assert not id or f'id="{id}"' in text

    page.get_by_role("button", name="Contents").click()
    page.get_by_role("link", name="Lab: steep walls").click()
    expect(page.get_by_role("heading", name="Lab: steep walls")).to_be_in_viewport()
    expect(page.get_by_role("navigation", name="Contents")).to_be_hidden()
    lab = page.get_by_role("figure", name="Lab: steep walls")
    lab.get_by_role("slider").click(position={"x": 2, "y": 15})
    shown(lab, "limit = 0.1 · step 30 · w = 1.52")
    upper, lower = (each.bounding_box() for each in lab.locator("img:visible").all())
    assert upper["width"] > 280 and lower["y"] >= upper["y"] + upper["height"] - 1

    dark = body.evaluate(STYLE, "backgroundColor")
    page.emulate_media(media="print")
    assert body.evaluate(STYLE, "backgroundColor") == "rgb(255, 255, 255)" != dark
    assert lab.locator(".whole").is_visible() and page.locator("button:visible").count() == 0
    page.emulate_media(media="screen")
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    assert body.evaluate(STYLE, "backgroundColor") != dark
    assert troubles == []
