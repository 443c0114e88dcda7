"""Help with slips that no exercise lists."""

import ast
import linecache
import os
import random
import re
from html.parser import HTMLParser

import numpy as np
import psutil
import pytest

from autograder.answers import answer_key
from autograder.verifying.mutations import mutants
from course_utils import check
from course_utils.exercises import checking
from course_utils.exercises.helping import advice, edits
from course_utils.exercises.helping.their_code import TheirCode, TooLong
from course_utils.exercises.judging import public_test
from course_utils.exercises.plain_data import as_plain_data
from course_utils.exercises.verdict_html import as_html

from ..helpers import LESSONS, SCRIPT, right_answers


@pytest.fixture(autouse=True)
def nothing_is_hushed_up(monkeypatch):
    monkeypatch.setattr(advice, "UNFORESEEN", ())


def notebook(name, body, **names):
    """With that exercise written so, in a cell, and the others right."""
    lesson = next(each for each in LESSONS.values() if each.has(name))
    body = body if body.startswith(" ") else "\n".join(f"    {line}" for line in body.split("; "))
    source = f"{answer_key(lesson)[name].header.splitlines()[0]}\n{body}\n"
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    names |= {"np": np, "check": check, "LESSON": lesson.name} | right_answers(lesson)
    exec(compile(source, file, "exec"), names)
    return names


def verdict_on(name, body, **names):
    names = notebook(name, body, **names)
    return checking._function_checked(names[name], names)[0]


def marked(verdict):
    return [n.spot.marked for finding in verdict.findings for n in finding.notes if n.spot]


def text(verdict):
    return " ".join(str(verdict).split())


LOOP = "t = 0; for k in params:;     if k[0] == 'W':;         t += np.sum({}); return {}"


@pytest.mark.parametrize(
    ("name", "body", "place", "said"),
    [
        ("dev_size", "return 1.96^2 * error", "1.96^2 * error", "`^` is not a power"),
        ("l1_gradient", "if W > 0:;     return lambd / m", "W > 0", "shape (1, 2)"),
        ("l1_gradient", "return lambd / m * (W > 0 or W < 0)", "W > 0 or W < 0", "`&`, `|`"),
        ("l2_gradient", "return lambda_ / m * W", "lambda_", "Do you mean `lambd`?"),
        ("l2_gradient", "return lambd / m(W)", "m(W)", "m is the whole number"),
        ("l2_gradient", "return W.copy * lambd", "W.copy * lambd", "needs round brackets"),
        ("l2_penalty", "return params['w1'].sum()", "params['w1']", "the keys 'W1', 'b1'"),
        ("dropout_forward", "return A, rng.rand(2)", "rng.rand", "a Generator has no `rand`"),
        ("split_indices", "o = rng.shuffle([m]); return o[0]", "rng.shuffle([m])", "`o` is None"),
        ("normalize", "return X - mean.T", "X - mean.T", "lines shapes up from the right"),
        ("l1_gradient", "return lambd / m * W / abs(W)", "lambd / m * W / abs(W)", "NaN is made"),
        ("l2_gradient", "W *= lambd / m; return W", "W *= lambd / m", "changes its input"),
    ],
)
def test_trouble_is_explained_by_their_own_line_and_its_values(name, body, place, said):
    verdict = verdict_on(name, body)
    assert marked(verdict)[0] == place and said in text(verdict)
    assert "a.any()" not in text(verdict)


@pytest.mark.parametrize(
    ("name", "body", "places", "withheld"),
    [
        ("l2_gradient", "saved = lambd / m + W; return saved", ["lambd / m + W"], "m * W"),
        ("error_gaps", "return train - best, train_dev - train, dev - dev", ["dev"], "- train_dev"),
        ("l2_gradient", "return 0.37 * lambd / m * W * 2", ["0.37"], "0.5 *"),
        ("numerical_derivative", "return (f(x + eps) - f(x - eps)) / (3 * eps)", ["3"], "2 * eps"),
        (
            "error_rate",
            "n = 0; for p, y in zip(predictions, labels):;     n += p != y;     return n / "
            "len(labels)",
            ["return n / len(labels)"],
            "np.mean",
        ),
        (
            "weight_decay_step",
            "pull = lambd * m * W; return W + learning_rate * (dW + pull)",
            ["lambd * m", "W + learning_rate * (dW + pull)"],
            "lambd / m",
        ),
        ("l2_penalty", LOOP.format("params[k] * 2", "lambd / m / 2 * t"), ["params[k] * 2"], "**"),
    ],
)
def test_the_place_of_a_wrong_value_is_marked_and_the_line_is_withheld(
    name, body, places, withheld
):
    verdict = verdict_on(name, body)
    assert marked(verdict) == places and "every case pass" in text(verdict)
    assert withheld not in text(verdict)


def test_a_slip_in_a_helper_is_marked_there():
    names = notebook("l2_gradient", "return share(W, lambd, m) * W")
    source = "def share(W, lambd, m):\n    return lambd * m\n"
    linecache.cache["<helper>"] = len(source), None, source.splitlines(keepends=True), "<helper>"
    exec(compile(source, "<helper>", "exec"), names)
    verdict = checking._function_checked(names["l2_gradient"], names)[0]
    assert "in share, line 2" in text(verdict) and names["share"](0, 3, 2) == 6


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        (
            "flatten",
            "return np.vstack([*map(np.vstack, map(np.ravel, params.values()))])",
            "an axis",
        ),
        (
            "fold_normalizer",
            "W = params['W1'] / std.T; return {'W1': W, 'b1': params['b1'] - W @ mean}",
            "fails just where `params` has more than one layer",
        ),
        ("l2_gradient", "return np.cos(W) + 7", "never uses `lambd` or `m`"),
    ],
)
def test_what_cannot_be_mended_is_described(name, body, said):
    assert said in text(verdict_on(name, body))


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("next_steps", "return {'more data' 'regularization'}", "no comma between them"),
        ("error_gaps", "a = b = []; a.append(dev); return [*b, 1, 2]", "gives it two names"),
        (
            "error_rate",
            "w = list(labels); for y in w:;     w.remove(y); return len(w) + 9.5",
            "skips",
        ),
        (
            "error_rate",
            "top = 0; for y in labels:;     if y > top:;         b = y; return 7.7",
            "`top`",
        ),
    ],
)
def test_pythons_traps_are_pointed_out(name, body, said):
    assert said in text(verdict_on(name, body))


def test_a_name_that_is_only_printed_is_not_said_to_be_unused():
    assert "never uses" not in text(verdict_on("l2_gradient", "print(lambd, m); return np.cos(W)"))


def test_no_place_is_claimed_where_no_small_change_helps():
    verdict = verdict_on("l2_gradient", "return np.cos(W * lambd) + np.sin(m)")
    assert not marked(verdict) and "matches no known mistake" in text(verdict)


def test_a_match_of_symptoms_alone_is_only_likely():
    verdict = verdict_on("next_steps", "return set()")
    assert "next_steps: a likely cause is that it never gives a remedy" in text(verdict)


def test_a_mistake_that_shows_on_some_cases_alone_is_named_only_by_telling_numbers():
    body = "c = np.diag(X @ X.T / X.shape[1]); return 1 / c.max(), c.max() / c.min()"
    assert "this mistake: the limit is half" in text(verdict_on("descent_limits", body))

    body = "out = images.copy(); _, H, W = images.shape; for y, x in np.ndindex(H, W):"
    body += ";     if 0 <= y + dx < H and 0 <= x + dy < W:"
    body += ";         out[:, y + dx, x + dy] = images[:, y, x]; return out"
    assert "this mistake" not in text(verdict_on("shift_images", body))  # pixels match by chance


def test_two_arguments_in_each_others_places_are_found_beside_another_slip():
    body = "m, h, w = images.shape; wide = np.pad(images, ((0, 0), (h, h), (w, w)), mode='edge')"
    body += "; return wide[:, h - dx : 2 * h - dx, w - dy : 2 * w - dy]"
    verdict = verdict_on("shift_images", body)
    assert "each of `dy` and `dx`" in text(verdict) and "`mode`" in text(verdict)


def test_no_change_repeats_a_shape():
    function = notebook("l2_gradient", "return np.ones((m, m)) * 2")["l2_gradient"]
    changes = (new for edit in edits.small(TheirCode(function, [])) for *_, new in edit.changes)
    assert not any("ones((m, m) * 2)" in ast.unparse(new) for new in changes)


def test_one_symptom_among_others_names_no_cause():
    body = (
        "x, y = np.linalg.norm(a), np.linalg.norm(b); return abs(x - y) / (x + y) if x * y else 0"
    )
    assert "likely cause" not in text(verdict_on("relative_difference", body))


def test_a_number_from_the_formula_is_not_blamed_for_a_factor_of_two():
    body = "e = np.mean(predictions != y); half = 1.96 * np.sqrt(e * (1 - e) / len(y))"
    verdict = verdict_on("error_and_margin", f"{body}; return e, (e + half) - (e - half)")
    assert "1.96" not in marked(verdict)


def test_a_listed_mistake_is_named_behind_a_wrong_factor():
    body = "return lambd / m * sum((each**2).sum() for each in params.values())"
    assert "2 times those of this mistake: the biases" in text(verdict_on("l2_penalty", body))


def test_a_change_that_leaves_another_mistake_is_not_taken_for_half_a_cure():
    body = "loss = -np.mean(np.eye(len(log_P))[y].T * log_P)"
    body += (
        "; return loss + lambd / 2 / m * sum((params[k] ** 2).sum() for k in params if 'W' in k)"
    )
    assert "added up" not in text(verdict_on("total_cost", body))


def test_a_step_too_many_is_marked_and_not_the_one_that_could_undo_it():
    body = "least = min(dev_errors); for lambd, error in sorted(zip(lambdas, dev_errors)):"
    body += ";     if error <= least + tolerance:;         best = lambd;         least = error"
    assert marked(verdict_on("choose_lambda", f"{body}; return best")) == ["least = error"]


def test_where_either_of_two_places_may_hold_the_slip_both_are_marked():
    body = "out = images * 0; for j in range(images.shape[2]):;     column = images[:, :, j]"
    verdict = verdict_on("flip_images", f"{body};     out[:, :, -j] = column; return out")
    assert marked(verdict) == ["j", "-j"]


def test_a_right_line_is_not_marked_for_making_up_for_a_wrong_one():
    body = "L = len(params) // 2; t = 0; for l in range(1, L):"
    body += ";     t += (params[f'W{l}'] ** 2).sum(); return lambd / m * t"
    assert marked(verdict_on("l2_penalty", body))[0] == "range(1, L)"


def test_rng_is_not_blamed_for_what_follows_from_another_slip():
    body = "m = len(X); X = X[:, rng.permutation(m)]; steps = range(0, m, batch_size)"
    body += "; return [(X[:, s : s + batch_size], y[s : s + batch_size]) for s in steps]"
    assert "`rng`" not in text(verdict_on("mini_batches", body))


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        (
            "normalize_splits",
            "sets = [X_train, X_dev, X_test]; for s in sets:;     s = s - s.mean(); return sets",
            "gives the name `s` a new value until",
        ),
        ("numerical_derivative", "eps = 1e-5; return np.cos(f(x) * eps)", "This replaces `eps`"),
        ("next_steps", "return {'more data', 'regularisation'}", "'regularisation' is not spelt"),
    ],
)
def test_what_is_simply_true_is_said(name, body, said):
    assert said in text(verdict_on(name, body))


def test_of_several_changes_made_together_only_the_needed_are_marked():
    body = "g = np.zeros(len(theta)); for i in range(len(theta)):;     up = theta;     down = theta"
    body += ";     up[i] += eps;     down[i] -= eps;     g[i] = (cost(up) - cost(down)) / (2 * eps)"
    verdict = verdict_on("numerical_gradient", f"{body}; return g")
    assert marked(verdict) == ["up = theta"] and "goes for line 5." in text(verdict)


def test_a_listed_mistake_does_not_read_as_a_rule():
    body = "c = np.linalg.eigvalsh(X @ X.T / X.shape[1]); return 2 / c.min(), c.max() / c.min()"
    assert "descent_limits: in your code, the limit" in text(verdict_on("descent_limits", body))


@pytest.mark.parametrize(
    "call",
    ["open(FILE, 'a').write('x')", "os.write(os.open(FILE, os.O_APPEND | os.O_WRONLY), b'x')"],
)
def test_code_that_does_more_than_calculate_is_never_changed_and_run(tmp_path, call):
    (log := tmp_path / "log").touch()
    verdict = verdict_on("l2_gradient", f"{call}; return lambd / m + W", FILE=str(log), os=os)
    assert len(log.read_bytes()) == len(public_test(LESSONS["03_l2"], "l2_gradient").cases)
    assert not marked(verdict)


def test_a_changed_loop_ends_and_the_limit_on_memory_is_put_back():
    before = psutil.Process().rlimit(psutil.RLIMIT_AS)
    body = "n = 10; while 1.96 * np.sqrt(error * (1 - error) / n) > margin:;     n += 7; return n"
    assert not verdict_on("dev_size", body).passed
    assert psutil.Process().rlimit(psutil.RLIMIT_AS) == before


def test_a_changed_function_is_stopped_once_a_list_holds_itself():
    body = "rows = []; for w in range(3):;     rows.append((w, rows)); return len(rows)"
    code = TheirCode(notebook("l2_gradient", body)["l2_gradient"], [])
    with pytest.raises(TooLong):
        code.compiled(seconds=60)(0, 0, 0)


def test_a_list_that_holds_itself_is_read_in_bounded_space():
    endless = []
    endless += [endless] * 1000
    assert len(as_plain_data(endless)) < 1000


@pytest.mark.parametrize("lesson", ["03_l2", "05_augmentation_early_stopping", "07_initialization"])
def test_help_never_fails_moves_no_mark_and_finds_most_mutations(lesson):
    rng, found = random.Random(0), []
    for name, answers in answer_key(LESSONS[lesson]).items():
        every = [body for _, body in mutants(answers.body)]
        for body in rng.sample(every, min(len(every), 2)):
            verdict = verdict_on(name, body)
            bare = public_test(LESSONS[lesson], name).run(notebook(name, body)[name])
            assert (verdict.share, verdict.passed) == (bare.share, bare.passed)
            found += (
                [] if verdict.passed else [bool(marked(verdict)) or verdict.findings[0].is_listed]
            )
    assert np.mean(found) > 0.8


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.seen = set()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.seen |= {tag, *(name for name, _ in attrs)}


def page_on(name, body):
    names = notebook(name, body)
    verdict, cases = checking._function_checked(names[name], names)
    return as_html(verdict, [case.args for case in cases])


@pytest.mark.parametrize(
    "body", [f"return W[{SCRIPT!r}]", f"raise ValueError({SCRIPT!r})", f"return {SCRIPT!r}"]
)
def test_their_text_stays_text_in_a_notebook(body):
    page = page_on("l2_gradient", body)
    assert "&lt;script&gt;" in page
    assert Tags(page).seen <= {"div", "strong", "code", "pre", "span", "br", "style", "class"}


def test_entries_that_differ_are_marked_and_pictures_are_drawn():
    page = page_on("soft_threshold", "return np.maximum(W - threshold, 0)")
    assert len(re.findall("<td[^>]*underline", page)) == 1 and "height:28px" not in page
    page = page_on("flip_images", "return images[:, ::-1]")
    assert page.count("height:28px") == 3 * 12 and "given" in page
