"""Scores, the accuracy check, intervals, shares and comparisons."""
