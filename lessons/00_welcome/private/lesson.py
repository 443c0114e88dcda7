# %% [markdown]
# # 0 · Welcome
#
# Making a neural network fit its training data is the easy part. This course is about the rest:
# making it work on data that it has never seen, and finding out what is wrong when it does not. You
# need Python, some NumPy, and an idea of what a forward and a backward pass are. If you want to
# review those, or shapes, softmax, cross-entropy or mini-batches, open the short notebook
# `refresher`. After this lesson you will be able to:
#
# - run an experiment, read its result, and say why the speed of that cycle matters;
# - read the course's notation, and train a network with its engine;
# - write a function, check it, and watch it run a lab;
# - measure a classifier's error, and find what that one number hides.
#
# **Time.** The core path takes about 70 minutes.
#
# Click the cell below and press **Shift+Enter** to run it. Then do the same for the next one.

# %%
import numpy as np

from course_utils import Settings, check, datasets, engine, show, train, worked_answer

# %%
show("welcome.playground")

# %% [markdown]
# In a notebook, that is no recording: a network with two hidden layers learns, on your machine, to
# tell blue circles from orange triangles. The shading shows its answer at every place. The **train
# error** is the share that it gets wrong of the 300 points that you see, and the **dev error** is
# the share of 500 others, which it never trains on.
#
# This is a **lab**. Each move of a control trains a new network. Drag a slider, or click its handle
# and use the arrow keys. Nothing that you do here can break anything. To compare two settings,
# press *Pin*, and then move on; *Replay* shows the training again.
#
# **Try this**
#
# 1. Press *New starting weights*, and watch the boundary bend to follow the spirals.
# 2. Take the learning rate, which sets the size of each step, down to 0.01, and then up through
#    every value to 3.
# 3. Set it to 0.3, and shrink the layers. How few units can still follow the spirals?
# 4. Go back to 32 units, and switch to the moons. The dev error ends a little above the train
#    error. Only the dev error was measured on new points, so that is the one to believe.
#
# ## Idea, code, experiment
#
# You have just chosen some **hyperparameters**: settings that training does not find by itself. A
# real project has a dozen, and no formula gives their values. They depend on the data and on each
# other, so even long experience gives only a first guess. Everybody works in a cycle:
#
# > have an **idea** → put it into **code** → run the **experiment** → read the result, and have a
# > better idea
#
# **Predict.** You have eight hours. Reading a result and coding the next idea takes you 10 minutes,
# and a run takes 110, so you try 4 ideas. If you make the runs eleven times as fast, how many do
# you try? Choose an answer, and then click it. Any line marked ▸ unfolds.
#
# ??? 8
#     More than that. One turn of the cycle falls from 120 minutes to 20.
# ??? 24
#     Yes: 480 minutes at 20 a turn. And each of those ideas builds on the result before it, which
#     24 runs started side by side could not do.
# ??? 44
#     Only if you took no time yourself. A turn is now 10 minutes of running and 10 of thinking.
#
# So there are two ways to go faster. One is to shorten the run, which is why this course uses small
# networks that train in about a second or less. The other is to waste fewer turns, by reading from
# each result what to try next. That is what the lessons teach.
#
# **Explain.** On the spirals, a learning rate of 0.01, a learning rate of 3 and layers of 2 units
# all end with a high error. What in the curves tells them apart, and what further run would settle
# it?
#
# ??? A model answer
#     At 0.01 the error is still falling slowly when the run ends: the steps are too small, and more
#     of them would help. The other two can both end flat. A curve that falls and then jumps back up
#     is a sign of steps that are too large, but the sure test is to run again at a rate between the
#     two. That cures the large steps, and does nothing for 2 units, which cannot bend a boundary
#     into a spiral. One symptom has three causes here, and a guess would often pick the wrong one.
#
# Each lesson answers one question that you will meet in this cycle.
#
# | Lesson | The question that it answers |
# |---|---|
# | 1 · Train, dev and test sets | Can I trust this error? |
# | 2 · Bias and variance | What should I try next? |
# | 3 · L2 regularization | It fits the training data and little else. How do I limit it? |
# | 4 · Dropout | Can noise do the same job? |
# | 5 · Augmentation and early stopping | Can I make more data, or just stop sooner? |
# | 6 · Normalization, 7 · Initialization | Why does it train so slowly, or not at all? |
# | 8 · Gradient checking | Is my backward pass right? |
# | 9 · Capstone | Can I do all this on a problem of my own, which nobody has diagnosed for me? |
# | 10 · The whole network | Can I write all of the training code myself? |
# | 11 · Your own data | How do I get from my own CSV file to a model that I can trust? |
#
# Lessons 1 to 8 each have a **core path** of about 70 minutes. It ends with a **quiz** of four
# questions. The quiz's numbers, like the capstone's problem, differ from student to student.
# Sections marked *Further* go deeper, and the quiz does not need them. Their exercises carry marks
# too, unless your instructor says otherwise.
#
# ## Notation
#
# One rule decides nearly every shape: **examples are columns**. There are $m$ of them. Layer $l$,
# for $l = 1, \dots, L$, has $n_l$ units, and with $A_0 = X$ it computes
#
# $$Z_l = W_l\,A_{l-1} + b_l \qquad\qquad A_l = g(Z_l)$$
#
# where $g$ is the activation, usually the ReLU, $\max(z, 0)$. The last layer's $Z$ holds a score
# for each class, and the highest is the prediction. (Two classes need only one score, which is
# positive for class 1.)
#
# | In code | Shape | What it holds |
# |---|---|---|
# | `X` | `(features, m)` | the inputs |
# | `y` | `(m,)` | the labels, as class numbers 0, 1, 2, ... |
# | `params["W1"]`, `params["W2"]`, ... | $(n_l,\ n_{l-1})$ | the weights, a row per unit |
# | `params["b1"]`, `params["b2"]`, ... | $(n_l,\ 1)$ | the biases, shared by all examples |
# | `Z`, `A` | $(n_l,\ m)$ | a layer before and after its activation |
# | `dW`, `db`, `dA` | like `W`, `b`, `A` | the gradient of the cost with respect to each |
# | `images` | `(m, height, width)` | pictures, until they are flattened into `X` |
#
# The **loss** says how badly the network fits the training set. The **cost** is what training
# minimizes: the loss, plus any penalty that we add. A **step** is one update of the weights, and an
# **epoch** is one pass through the training set. Many libraries put examples in rows, so transpose
# when you bring data from them.
#
# **Predict.** 300 points with 2 coordinates each go into a layer of 16 units. What shape is `W1`?
#
# ??? `(16, 2)`
#     Yes. `(16, 2) @ (2, 300)` gives `(16, 300)`: still a column for each example.
# ??? `(2, 16)`
#     That suits examples in rows. Here `W1` stands on the left of `X`, so it needs as many columns
#     as `X` has rows.
# ??? `(16, 300)`
#     That is the shape of `Z`. The weights serve every example, so $m$ never appears in their
#     shape.
#
# ## The engine
#
# Every lab trains with the same small engine, written in NumPy. You can use it yourself: `Settings`
# holds the hyperparameters, and `train` gives back a finished run. Here are the spirals again, in
# code.

# %% demonstration=true
X, y = datasets.spirals(300, seed=1)
X_dev, y_dev = datasets.spirals(500, seed=2)

settings = Settings(hidden=(16, 16), learning_rate=0.3, steps=1000)
run = train(X, y, settings, seed=0, dev=(X_dev, y_dev))

print("shapes:     ", {name: array.shape for name, array in run.params.items()})
print("predictions:", run.predict(X_dev)[:12])
print("labels:     ", y_dev[:12])
print(f"train error {run.last.train_error:.1%}, dev error {run.last.dev_error:.1%}")

# %% [markdown]
# **Try this**
#
# 1. Run the cell again. The seed fixes the starting weights, so nothing changes. Then change the
#    seed. An idea that gains less than a new seed does has not yet proved anything.
# 2. Add a third hidden layer. Write down the shapes that you expect before you run it.
#
# Each step inside `train` does four things: a forward pass, the slope of the loss, a backward pass,
# and a small move of every weight against its gradient. The source is the folder
# `course_utils/engine`, and the next cell says where that is on your machine. Those four things are
# in about 200 lines: read `layers.py`, `network.py`, `loss.py` and `training.py`. Or put
# `engine.Linear??` into a new cell, to see one piece without leaving the notebook.

# %% demonstration=true
print(engine.__path__[0])

# %% [markdown]
# The engine has its own versions of a few functions that you will be asked to write. Read them if
# you like, but an answer that calls one earns nothing.
#
# ## Your first exercise
#
# The **error rate** is the share of examples whose prediction $\hat y_i$ is not the label $y_i$:
#
# $$\text{error} = \frac{1}{m}\sum_{i=1}^{m} [\hat y_i \ne y_i]$$
#
# The bracket is 1 when what it holds is true, and otherwise 0. So predictions 3, 1, 4, 1 for the
# labels 3, 7, 4, 1 have an error of 0.25. In code an error is always a share from 0 to 1; only
# captions turn it into percent. *Accuracy* is one minus the error. We prefer the error because it
# shows progress in proportion: from 98% right to 99% is half of the mistakes gone.
#
# ### Exercise: the error rate
#
# An exercise is two cells. In the first, replace the two placeholder lines with your code, and
# leave the function's name and arguments alone. Run it, and then run the second, where `check`
# tries your function on a handful of cases. It answers in one of three ways:
#
# - **○** not attempted yet;
# - **✗** something is wrong, with the likely mistake and a small case that shows it;
# - **✓** correct.
#
# Check as often as you like. After each edit, run your function's cell again first, or `check` will
# still see the old version.

# %% exercise="error_rate" points=1

# %% [markdown]
# Every exercise has two hints. The first gives a direction, and the second says more. After those
# comes `worked_answer`.
#
# ??? Hint 1
#     Comparing two NumPy arrays compares them entry by entry, and gives an array of Booleans.
# ??? Hint 2
#     In arithmetic `True` counts as 1 and `False` as 0. What is the mean of such an array?
# ??? Still stuck?
#     For any exercise, a new cell such as `worked_answer(error_rate)` prints a solution if you are
#     studying alone. A class's copy of the course has none. Read it, delete it, and write your own
#     from memory.
#
# Once it passes, get it wrong on purpose: return the share of matches instead, and read what
# `check` says. Then put it right.
#
# ### Lab: be the optimizer
#
# Most labs run **your functions**, right or wrong, and the last line of the caption says whose code
# is running. Here you set the weights of a network of one unit by hand. Its boundary is a straight
# line, and your `error_rate` scores it at 36 angles. The arrow is $W$: it stands at right angles to
# the line, and points to the side that is called class 1, where the triangles should be.

# %%
show("welcome.line")

# %% [markdown]
# **Try this**
#
# 1. Find the angle with the lowest error. Can any `b` take it near zero?
# 2. Put `b` back to 0, and turn the best line by 180°. Then set `b` to 3.
# 3. Multiply your function's result by 0.5 and run its cell: the lab follows. Then take that out.
#
# **Explain.** Which knows more about these points, a classifier with an error of 50% or one with
# 83%?
#
# ??? A model answer
#     The one with 83%. There are two classes, so swapping its answers gives 17%, as the half turn
#     does. The other is no better than guessing, or than giving every point the same answer, which
#     is about what `b = 3` does. So always set an error beside that of a very simple rule. If 1
#     patient in 100 is ill, "nobody is ill" has an error of 1%.
#
# ## What one number hides
#
# An error rate tells you whether an idea worked. It rarely gives you the next one. For that, look
# at *where* the mistakes are, and the simplest way is to work out the error of each class
# separately.
#
# **Predict.** A network is wrong on 10% of every digit from 0 to 9, and all ten are equally common.
# Then a bug makes it miss every single 5. What is its error now?
#
# ??? 11%
#     More. The 5s are a tenth of all the examples, and they go from 10% wrong to 100%.
# ??? 55%
#     That would give the 5s as much weight as the other nine digits together.
# ??? 19%
#     Yes: $0.9 \times 10\% + 0.1 \times 100\%$. The network looks poor at everything, but it is a
#     good one with a single fault. The rarer the class, the better the fault is hidden.
#
# ### Exercise: the error of each class
#
# For each class, take the examples whose **label** is that class, and return the share of them that
# is wrong. With labels 0, 0, 0, 0, 1 and predictions 0, 0, 0, 1, 0, the result is 0.25 and 1. You
# may call your `error_rate`. As in every exercise, leave the arrays that you are given unchanged.

# %% exercise="error_by_class" points=2

# %% [markdown]
# ??? Hint 1
#     Loop over `range(classes)`. For each class you need the predictions and the labels of its
#     examples only.
# ??? Hint 2
#     `labels == c` is an array of Booleans, and indexing any array of that length with it keeps the
#     entries where it is `True`.
#
# ### Lab: a rare digit
#
# A network learns from 1,000 handwritten digits of the MNIST set, and is scored on 2,000 others.
# The sliders take examples of one digit out of the training set. The dev set stays as it is.

# %%
show("welcome.rare")

# %% [markdown]
# **Try this**
#
# 1. With all the examples in, are the ten digits equally hard?
# 2. Leave only five examples of the 5. Compare what happens to the dotted line, to the 5's bar, and
#    to the train error.
#
# **Explain.** With five 5s, what would you try next if you saw only the overall dev error? And
# having seen the bars?
#
# ??? A model answer
#     The overall error rises by only a few points, and suggests nothing in particular: perhaps a
#     larger network, or longer training. Neither would supply what is missing, and the train error
#     is already next to zero. The bars show that most 5s are misread while the other digits do much
#     as before, so the next idea is plain: get more 5s. A few lines of measurement have saved
#     several turns of the cycle.
#
# ## Your progress
#
# Save with **Ctrl+S** (**Cmd+S** on a Mac). To see how far you have come, run this in a new cell:
#
# ```python
# from course_utils import progress
#
# progress()
# ```
#
# It runs your **saved** notebooks from the top, shows the state of each exercise, and names the
# file to hand in if you are in a class. So does `holdout check`, in JupyterLab's own terminal
# (*File ▸ New ▸ Terminal*). Marking tries further cases of the same kind as `check`'s, so a
# function that does what its task says will pass those too.
#
# If a notebook stops working as you expect, or a lab is gone when you open it again, choose *Kernel
# → Restart Kernel and Run All Cells*. Your code stays as it is.
#
# ## To keep
#
# - Nobody guesses good hyperparameters at once. Go round the cycle of idea, code and experiment
#   quickly, and let each result choose the next idea.
# - Examples are columns: `X` is `(features, m)`, and a `W` has a row for each unit.
# - An error is a share from 0 to 1. Compare it with that of a very simple rule, and look at each
#   class.
# - Predict before you run, write the function, check it, and then try to surprise yourself in the
#   lab.
#
# ## In the libraries
#
# Outside this course you will use a library. Each lesson ends with its ideas in three of them, and
# you need not run these lines. To try them, open a new notebook and run
# `%pip install torch keras scikit-learn`. Then run `%env KERAS_BACKEND=torch` before you import
# Keras.
#
# In all three, **examples are rows**, hence `X.T`. Here `X` and `y` are digits, with 64 features
# and 10 classes.
#
# **PyTorch** leaves the loop to you. Without `zero_grad`, each gradient is added to the last. Its
# loss takes the last layer's `Z`, called *logits*, so add no softmax.
#
# ```python
# import torch
# from torch import nn
#
# inputs, labels = torch.tensor(X.T, dtype=torch.float32), torch.tensor(y)
# model = nn.Sequential(nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 10))
# optimizer = torch.optim.SGD(model.parameters(), lr=0.3)
# for step in range(50):
#     optimizer.zero_grad()
#     nn.functional.cross_entropy(model(inputs), labels).backward()
#     optimizer.step()
# ```
#
# **Keras** expects probabilities unless you say `from_logits=True`, and does not warn you.
#
# ```python
# import keras
# from keras.layers import Dense
#
# model = keras.Sequential([keras.Input((64,)), Dense(32, activation="relu"), Dense(10)])
# loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
# model.compile(keras.optimizers.SGD(0.3), loss, metrics=["accuracy"])
# model.fit(X.T, y, batch_size=len(y), epochs=50)
# ```
#
# **scikit-learn** needs `solver`, `momentum` and `alpha` set like this for plain gradient descent.
# Its `ConvergenceWarning` means only that it stopped at `max_iter`.
#
# ```python
# from sklearn.neural_network import MLPClassifier
#
# model = MLPClassifier((32,), solver="sgd", momentum=0, alpha=0, learning_rate_init=0.3,
#                       batch_size=len(y), max_iter=50)
# model.fit(X.T, y)
# accuracy = model.score(X.T, y)
# ```
#
# Keras and scikit-learn report *accuracy*, which is 1 − error, and store our `W` transposed.
#
# **Sources.** Rumelhart, Hinton and Williams (1986), *Learning representations by back-propagating
# errors*. Lang and Witbrock (1988), *Learning to tell two spirals apart*. LeCun, Bottou, Bengio and
# Haffner (1998), *Gradient-based learning applied to document recognition*, describes MNIST. The
# order of topics follows Andrew Ng's course *Improving Deep Neural Networks*.
