"""A course whose site is quick to draw, and ways to edit it."""

import shutil

import nbformat

from ..helpers import autograder

DICE = '''\
from course_utils.labs import Button, Choice, Lab, Slider


class Dice(Lab):
    """Two panels, with a point in the first."""

    controls = (
        Slider("sides", "sides", (4, 6), 6),
        Choice("colour", "Colour", ("red", "</script>"), "red"),
        Button("throw", "Throw again"),
    )
    reads = ("bonus",)
    bonus, height = 0, 120

    def __init__(self, canvas):
        left, _ = canvas.panels(1, 1)
        left.set(xlim=(-1, 10), ylim=(0, 10))
        self.point = canvas.line(left, marker="o")

    def frames(self, code, sides, colour, throw):
        yield "not finished"
        self.point.set_data([throw], [sides + len(colour) / 10])
        yield f"{sides} sides, {colour}, throw {throw}, bonus {self.bonus}"
'''
MORE = """
# %% [markdown]
# ## Dice

# %%
bonus = 5
print("clipped:", clip_gradient(np.array([[30.0]]), 2.0))
print(np.__file__)
worked_answer(clip_gradient)

# %%
show("dice")
"""


def small_course(new_course, folder):
    """It has Holdout's refresher, as text alone, and the lesson that `new-lesson` writes."""
    shutil.copytree(new_course, folder)
    for source in (folder / "source").iterdir():
        if source.name != "refresher":
            shutil.rmtree(source)
    autograder("new-lesson", folder, "clipping")
    lesson = folder / "lessons/clipping"
    (lesson / "public/labs/dice.py").write_text(DICE, encoding="utf-8")
    with (lesson / "private/lesson.py").open("a", encoding="utf-8") as master:
        master.write(MORE)
    autograder("release", folder, "--assignment", "clipping")
    edit_release(folder, "refresher", lambda cells: [c for c in cells if "show(" not in c.source])
    return folder


def edit_release(course, name, change):
    path = course / "release" / name / f"{name}.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells = change(notebook.cells)
    nbformat.write(notebook, path)


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
