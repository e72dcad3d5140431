"""Whether each label is praise, a complaint or neither. docs/sentiment.md has the method."""
