"""What is said about the kinds of mistake that any exercise can have."""

NOT_ATTEMPTED = "not attempted."
STUB_LEFT = (
    "it reached a `raise NotImplementedError`. That line only holds the place of an answer: "
    "replace it, here and in any function that this one calls."
)
NOT_DEFINED = (
    "its cell does not define it. The cell has to run without an error, and the answer has to "
    "keep its name."
)
NO_STUDENT = (
    "`student` is empty, and your numbers are drawn from it. Write between the quotes of "
    'student = "", and run that cell and those below it.'
)
ILL_FORMED = "the answer is not in the form that the question asks for."
STOPPED = "it had to be stopped. Look for a loop that never ends, or an array that keeps growing."
RAISED = "it raised an exception."
NO_RETURN = "it returns nothing. Does every path through the function end in a `return`?"
WRONG_TYPE = "it returns the wrong kind of thing. The docstring says what the caller needs."
WRONG_COUNT = "it does not return the right number of things, so the caller cannot unpack them."
WRONG_KEYS = "it does not return a dictionary with the names that the caller will look up."
WRONG_SHAPE = (
    "the shape is not the one in the docstring. Follow the shapes line by line: NumPy often "
    "accepts a wrong one, and the damage shows far from here."
)
TRANSPOSED = "the result is transposed. Here examples are columns, and a W has a row per unit."
NOT_FINITE = (
    "the result holds NaN or infinity, which would spread to every weight. Which step is the first "
    "to give such a value, and from what numbers?"
)
WRONG_SIGN = "the size is right, but the sign is flipped."
WRONG_FACTOR = "the result is off by a factor. Is one missing, doubled, or in the wrong place?"
WRONG_VALUE = "the result is wrong, in a way that matches no known mistake."
ON_THIS_INPUT = "on this input:"
CHANGED_INPUT = (
    "it changes its input, which the caller still needs. Which line writes into what was passed "
    "in, under its own name or another?"
)
GLOBAL_RANDOM = (
    "the same seed gave two different results, so no run could be repeated. All its randomness has "
    "to come from `rng`: what else can differ between two calls?"
)
SAME_EVERY_CALL = (
    "every call gives the same result, though `rng` is there to make each one different. Does a "
    "draw from the very generator that is passed in reach the result?"
)
USED_ENGINE = (
    "it calls the engine's own copy of this function, which earns nothing. Write your own."
)
HIDDEN_ONLY = (
    "it is right on the cases that `check` tries, but not on others of the same kind. "
    "It has to work for any input that the task allows."
)
