"""Slips that can be made in any exercise: what is typed, what may be meant, and what to ask.

A question must not give away what to type, nor say more than that a change at this place helps.
"""

COPY = "This makes no copy of the arrays. Does anything change them while you still need them?"
IN_PLACE = "This writes into the array itself, and makes no new one. Is that what you need here?"
AXIS = "Along which axis does this work? Say what the rows and the columns stand for here."
NO_AXIS = "This works on all the entries at once, whatever their row or column. Is that meant?"
KEEP = "This drops an axis. What shape does the result have, and what shape is needed next?"
LARGEST = (
    "`max` and `min` give one entry of an array, and `maximum` and `minimum` compare two things "
    "entry by entry. Which do you need?"
)
SQUARE = "What is squared here: each entry, or their total? The order matters."
OUTSIDE = "Should this be done to each entry, or to their total? The order matters."
COLUMNS = "Examples are columns here. Along which axis does this index pick?"
COUNT = "What does this count: rows, columns, or all the entries? Which do you need?"
ROUND = "Which way does this round, and which way does the task need?"
ARRAYS = (
    "Python's own version of this is for single numbers, or goes along the first axis only. What "
    "do you give it here?"
)
DICTIONARY = (
    "A loop over a dictionary can give its keys, its values, or both. Which does this give, and "
    "which do you need?"
)
PRODUCT = (
    "`*` multiplies entry by entry, and `@` is the matrix product. Which does the formula need?"
)
RANGE = "What are the first and the last value of this range?"
POWER_FIRST = "Python works out a power before a division. Is that how the formula groups it?"
SHAPE = "What shape does this have, and what shape is needed where it is used?"

# Each is (typed, meant, question).
SLIPS = [
    ("_a * _b", "_a @ _b", PRODUCT),
    ("_a @ _b", "_a * _b", PRODUCT),
    ("_n.dot(_a, _b)", "_a * _b", PRODUCT),
    ("_a * 2", "_a ** 2", "One star multiplies, and two make a power. Which do you mean?"),
    ("_a ** 2", "_a * 2", "One star multiplies, and two make a power. Which do you mean?"),
    ("_a ** 1 / 2", "_a ** (1 / 2)", POWER_FIRST),
    ("_a * _b ** 1 / 2", "_a * _b ** (1 / 2)", POWER_FIRST),
    ("_a == _b or _c", "_a == _b or _a == _c", "`or` joins two whole tests. What does each test?"),
    ("_a ^ _b", "_a ** _b", "In Python, `^` is not a power. What is?"),
    ("_a // _b", "_a / _b", "`//` throws away the fraction. Is that meant?"),
    ("_a / _b", "_a // _b", "`/` always gives a float. Do you need a whole number here?"),
    ("_a and _b", "_a & _b", "`and` does not work entry by entry. What does, for arrays?"),
    ("_a or _b", "_a | _b", "`or` does not work entry by entry. What does, for arrays?"),
    ("not _a", "~_a", "`not` does not work entry by entry. What does, for arrays?"),
    ("~_a", "not _a", "`~` is for arrays of Booleans. What is it given here?"),
    (
        "_a is _b",
        "_a == _b",
        "`is` asks whether two things are one object, not whether they are equal.",
    ),
    ("_a is not _b", "_a != _b", "`is not` asks about objects, not whether two values differ."),
    ("_a == _b", "_b in _a", "Do you want to know if these are equal, or if one holds the other?"),
    ("_a > 0", "np.sign(_a)", "What does this give for a negative entry?"),
    ("_a = +_b", "_a += _b", "`=+` and `+=` are different. Which is this?"),
    ("_a = _b", "_a += _b", "This replaces the value each time. What becomes of the earlier ones?"),
    ("_a += _b", "_a = _b", "This adds to what is there already. Is that meant?"),
    ("_a == _b", "_a = _b", "`==` compares, and changes nothing. What should this line do?"),
    ("_n.max(_a, _b)", "_n.maximum(_a, _b)", LARGEST),
    ("_n.min(_a, _b)", "_n.minimum(_a, _b)", LARGEST),
    ("max(_a, _b)", "np.maximum(_a, _b)", ARRAYS),
    ("min(_a, _b)", "np.minimum(_a, _b)", ARRAYS),
    ("sum(_a)", "np.sum(_a)", ARRAYS),
    ("max(_a)", "np.max(_a)", ARRAYS),
    ("_n.sum(_a) ** 2", "_n.sum(_a ** 2)", SQUARE),
    ("_n.mean(_a) ** 2", "_n.mean(_a ** 2)", SQUARE),
    ("_a.sum() ** 2", "(_a ** 2).sum()", SQUARE),
    ("_a.mean() ** 2", "(_a ** 2).mean()", SQUARE),
    ("_f(_a ** 2, *_rest)", "_f(_a, *_rest) ** 2", SQUARE),
    ("_f(_g(_a))", "_g(_f(_a))", OUTSIDE),
    ("_f(_a.sum())", "_f(_a).sum()", OUTSIDE),
    (
        "_f(_a) - _f(_b)",
        "_f(_a - _b)",
        "Should this be done to each of the two, or to their difference?",
    ),
    ("_f(_a + _b)", "_f(_a) + _f(_b)", "Should this be done to each of the two, or to their sum?"),
    ("_a.copy()", "copy.deepcopy(_a)", COPY),
    ("dict(_a)", "copy.deepcopy(_a)", COPY),
    ("_n.copy(_a)", "copy.deepcopy(_a)", COPY),
    ("_a = _b", "_a = copy.deepcopy(_b)", COPY),
    ("_a += _b", "_a = _a + _b", IN_PLACE),
    ("_a -= _b", "_a = _a - _b", IN_PLACE),
    ("_a *= _b", "_a = _a * _b", IN_PLACE),
    ("_a /= _b", "_a = _a / _b", IN_PLACE),
    ("len(_a)", "_a.shape[1]", COUNT),
    ("len(_a)", "np.size(_a)", COUNT),
    ("_a.size", "len(_a)", COUNT),
    ("_a.size", "_a.shape[1]", COUNT),
    ("_a.shape[_b]", "_a.size", COUNT),
    ("len(_a)", "np.sum(_a)", "This counts all the entries, true or not. Is that meant?"),
    ("len(_a)", "len(_a) // 2", "How many entries does this count for each layer?"),
    ("int(_a)", "int(np.ceil(_a))", ROUND),
    ("int(_a)", "round(_a)", ROUND),
    ("round(_a)", "int(np.ceil(_a))", ROUND),
    ("range(_a)", "range(1, _a + 1)", RANGE),
    ("range(1, _a)", "range(1, _a + 1)", RANGE),
    ("range(_a - 1)", "range(_a)", RANGE),
    ("range(1, _a)", "range(_a)", RANGE),
    ("range(1, _a + 1)", "range(_a)", RANGE),
    ("_a[_b]", "_a[:, _b]", COLUMNS),
    ("_a[:_b]", "_a[:, :_b]", COLUMNS),
    ("_a[:, _b]", "_a[_b]", COLUMNS),
    ("_a[:, ::-1]", "_a[:, :, ::-1]", AXIS),
    ("_a[::-1]", "_a[:, :, ::-1]", AXIS),
    ("_a[_b]", "_a[_b : _b + 1]", "One index drops an axis. What shape is needed here?"),
    (
        "_a[_b:_c]",
        "_a[_b : _b + _c]",
        "A slice takes a start and an end, not a length. What is its end here?",
    ),
    ("_a.reshape(_b)", "_a.T", "`reshape` keeps the order of the entries. Is that what you need?"),
    ("_a.reshape(*_rest)", "_a.ravel()", SHAPE),
    ("_n.zeros(_a)", "_n.zeros((_a, 1))", SHAPE),
    (
        "_f(_a, _b)",
        "_f((_a, _b))",
        "Does this function take these as two arguments, or together as one?",
    ),
    (
        "_f((_a, _b))",
        "_f(_a, _b)",
        "Does this function take these together as one argument, or as two?",
    ),
    (
        "_n.zeros_like(_a)",
        "_n.zeros(_n.shape(_a))",
        "This takes its type from that array too. Can it hold what you put in?",
    ),
    (
        "_n.array(_a)",
        "_n.array(_a, float)",
        "What type of number does this array hold? Can it hold what you put in?",
    ),
    ("set(_a)", "{_a}", "`set` goes through what it is given. What are the items of a text?"),
    ("{}", "set()", "Empty curly brackets make a dictionary, and not a set."),
    (
        "_a.update(_b)",
        "_a.add(_b)",
        "`update` goes through what it is given. What are the items of a text?",
    ),
    ("_a.append(_b)", "_a.extend(_b)", "Should this add one item, or each of several?"),
    ("_a.pop()", "_a.pop(0)", "Which end of the list does this take from?"),
    ("_a = [_b]", "_a = []", "What should this list hold before the loop begins?"),
    ("_a[_b == 1]", "_a * _b", "A mask in square brackets picks entries out. What shape is left?"),
    ("_a.keys()", "_a.values()", DICTIONARY),
    ("_a.items()", "_a.values()", DICTIONARY),
    ("_a.values()", "_a.items()", DICTIONARY),
    ("sorted(_a, *_rest)", "_a", "This changes the order. Which order does the task ask for?"),
    (
        "_r.choice(_a, *_rest)",
        "_r.choice(_a, *_rest, replace=False)",
        "Can this draw the same one twice?",
    ),
    (
        "_r.shuffle(_a)",
        "_r.permutation(_a)",
        "`shuffle` changes its argument, and returns nothing. What do you use here?",
    ),
]

# Names that are mixed up, and what to ask where it is not the usual question.
SIBLINGS = {
    "max min": "",
    "max argmax": "Do you need the value here, or its place?",
    "min argmin": "Do you need the value here, or its place?",
    "argmax argmin": "",
    "maximum minimum": "",
    "max maximum": LARGEST,
    "sum mean": "Does the task need a total here, or an average?",
    "mean median max": "",
    "sum max": "",
    "std var": (
        "One of these is the square of the other: a variance, and a standard deviation. Which do "
        "you need?"
    ),
    "abs sign square sqrt": "",
    "ceil floor round": ROUND,
    "any all": "Should this hold for one entry, or for every one?",
    "zeros ones empty": "What does this array hold at first?",
    "zeros_like ones_like empty_like": "What does this array hold at first?",
    "random standard_normal": (
        "Which distribution does this draw from, and which does the task need?"
    ),
    "uniform normal": "Which distribution does this draw from, and which does the task need?",
    "concatenate stack vstack hstack array": (
        "How does this join the arrays? Work out the shape that it gives."
    ),
    "tile repeat": "In what order does this repeat the entries?",
    "size shape": COUNT,
    "flatten ravel": "",
    "eigvalsh diag": "",
    "tanh exp": "",
}
WITH_AN_AXIS = {
    *("sum", "mean", "std", "var", "max", "min", "argmax", "argmin", "any", "all", "norm", "ptp"),
    *("concatenate", "append", "flip", "roll", "delete", "stack", "count_nonzero", "average"),
}

# What may be missing round a value.
STEP = "Is a step missing here? Compare this value with the formula, sign by sign."
WRAPPERS = {
    "-_a": "Does this have the right sign?",
    "_a ** 2": STEP,
    "np.sqrt(_a)": STEP,
    "np.abs(_a)": "What happens here when a value is negative?",
    "np.maximum(_a, 0)": "What should happen here to values below 0?",
    "np.sign(_a)": STEP,
    "1 - _a": "Is this the share that you need, or the opposite one?",
    "np.logical_not(_a)": "Is this true where you need it to be, or just where you do not?",
    "1 / _a": "Is this the right way up?",
    "np.transpose(_a)": SHAPE,
    "np.ravel(_a)": SHAPE,
    "np.reshape(_a, (-1, 1))": SHAPE,
    "np.sum(_a)": "Is this one number, or still an array?",
    "np.mean(_a)": "Is this one number, or still an array?",
    "np.array(_a)": "What kind of thing is this: a list, or an array? They do not behave alike.",
    "_a[0]": SHAPE,
    "[_a]": "Is one thing needed here, or a collection of them?",
    "int(np.ceil(_a))": "Is a whole number needed here? Which way should it round?",
    "copy.deepcopy(_a)": COPY,
    "_a()": "This is the function itself. Do you mean to call it?",
}
