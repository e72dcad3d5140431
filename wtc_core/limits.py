"""The largest input accepted. docs/files.md lists these for users."""

MAX_CLASSES = 1_000
MAX_WORDS_PER_CLASS = 500
MAX_WORD_LENGTH = 200
MAX_DESCRIPTION_LENGTH = 2_000
