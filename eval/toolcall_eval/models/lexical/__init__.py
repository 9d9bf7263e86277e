"""The parts of the baseline: words, tool ranking, the values that a request mentions, and argument filling."""
