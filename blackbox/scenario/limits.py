"""The size limits of an input. A file past one of them is refused before it costs much time or memory."""

FILE_BYTES = 2 * 2**20
NESTING = 50
VALUES = 200_000  # The values in one file, with its aliases expanded.
INCLUDE_DEPTH = 10
VARIABLE_DEPTH = 10  # The longest chain of variables that use one another.
TOGETHER = 100  # The steps inside one `together`.
PLAN_BLOCKS = 512  # The blocks in the plan of one `build`.
STEPS = 100_000  # The steps that one file plays, with includes, repeats and cases counted.
EXPANDED_CHARACTERS = 1_000_000  # The length of one step, with its variables filled in.
PATTERN_CHARACTERS = 1000
PATTERN_REPEATS = 10_000  # The product of nested counts such as {100}.
PATTERN_SECONDS = 0.5
PROBLEMS = 100  # Reading stops once it has found this many errors.
