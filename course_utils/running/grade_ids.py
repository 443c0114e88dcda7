"""An answer cell is named after its function, and its test cell after that."""

TEST_PREFIX = "test_"


def id_of_test(exercise: str) -> str:
    return f"{TEST_PREFIX}{exercise}"


def title_of(grade_id: str) -> str:
    """What people call a cell that carries marks: for one of our tests, its exercise."""
    return grade_id.removeprefix(TEST_PREFIX)
