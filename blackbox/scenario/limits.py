"""How large an input may be. Past these, a file is refused before it costs much time or memory."""

FILE_BYTES = 2 * 2**20
NESTING = 50
VALUES = 200_000  # In one file, with its aliases expanded.
INCLUDE_DEPTH = 10
VARIABLE_DEPTH = 10  # A variable that uses one that uses another.
TOGETHER = 100
STEPS = 100_000  # That one file plays: includes, repeats and cases counted.
EXPANDED_CHARACTERS = 1_000_000  # Of one step, with its variables filled in.
PATTERN_CHARACTERS = 1000
PATTERN_REPEATS = 10_000  # The product of nested counts such as {100}.
PATTERN_SECONDS = 0.5
PROBLEMS = 100  # Reading stops once a run has found this many.
