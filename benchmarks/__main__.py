"""`python -m benchmarks [NAME...]` prints each benchmark as a Markdown table."""

import compileall
import os
import sysconfig
from importlib import import_module
from pathlib import Path

import click

NAMES = "engine", "sliders", "memory", "checks", "commands", "grading", "scaling", "site", "hub"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--threads", default=1, show_default=True, help="For every side's linear algebra.")
def main(names: tuple[str, ...], threads: int) -> None:
    """Run these benchmarks, or all of them."""
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = str(threads)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    here = Path(__file__).parent.parent
    ours = [here / name for name in ("course_utils", "autograder", "lessons")]
    for folder in [Path(sysconfig.get_path("purelib")), *ours]:
        compileall.compile_dir(folder, quiet=2)
    for name in names or NAMES:
        click.echo(f"\n## {name}")
        import_module(f"benchmarks.{name}").run()


main()
