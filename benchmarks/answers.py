"""A student's work on exercises 9 and 12 to 16, for the grader and for nbgrader alike."""

from logitbook.questions.exercise import Question

EXERCISES = [9, 12, 13, 14, 15, 16]
PROGRAM = """\
import matplotlib.pyplot as plt
import numpy as np

rng = np.random.default_rng(9)

def draw(each):
    x = [rng.normal(m, v**0.5, each) for m, v in zip({means}, {variances})]
    return np.concatenate(x), np.repeat([0, 1], each)

def g(z):
    return 1 / (1 + np.exp(-z))

def cost(theta, X, y):
    return -np.mean(y * np.log(g(X @ theta)) + (1 - y) * np.log(1 - g(X @ theta)))

(x_train, y_train), (x_test, y_test) = draw({train}), draw({train} // 2)
X, theta, costs = np.column_stack([x_train**0, x_train]), np.array({start}, float), []
for _ in range(3000):
    costs.append(cost(theta, X, y_train))
    theta -= 0.1 * X.T @ (g(X @ theta) - y_train) / len(X)
h = g(theta[0] + theta[1] * x_test)
train_accuracy = np.mean((X @ theta >= 0) == y_train)
test_accuracy = np.mean((h >= 0.5) == y_test)
roc = [(np.mean(h[y_test == 0] >= t), np.mean(h[y_test == 1] >= t)) for t in np.sort(h)]
plots, (left, middle, right) = plt.subplots(1, 3, figsize=(10, 3))
left.hist([x_train[y_train == 0], x_train[y_train == 1]])
middle.plot(costs)
right.plot(*zip(*roc))"""
PROGRAM_TEST = """\
assert np.isclose(cost(np.zeros(2), X, y_train), np.log(2))
assert costs[-1] < costs[0] and train_accuracy > 0.5 and len(roc) == len(y_test)"""


def work(asked: Question) -> str:
    """Code that leaves each part's answer in a variable of the same name."""
    if asked.number == 9:
        return PROGRAM.format(**asked.numbers)
    return "\n".join(f"{part} = {answer!r}" for part, answer in asked.key().items())


def hand_in(asked: Question) -> str:
    return f"hw.answer({asked.number}, {', '.join(f'{part}={part}' for part in asked.parts)})"


def assertions(asked: Question) -> str:
    if asked.number == 9:
        return PROGRAM_TEST
    return "\n".join(f"assert {part} == {answer!r}" for part, answer in asked.key().items())
