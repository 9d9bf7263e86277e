"""Runs: asking a model, and the folders in which its answers are kept."""
