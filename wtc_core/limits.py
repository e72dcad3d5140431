"""The largest input accepted. docs/files.md lists these for users."""

MAX_CLASSES = 1_000
MAX_WORDS_PER_CLASS = 500
MAX_WORD_LENGTH = 200
MAX_DESCRIPTION_LENGTH = 2_000

MAX_FILE_BYTES = 2_000_000_000  # On disk, and again once unpacked.
MAX_WORKBOOK_BYTES = 1_000_000_000  # Unpacked. Lower, since a sheet is read whole.
MAX_JSON_BYTES = 500_000_000  # Of a JSON array, which is read whole too.
MAX_ROWS = 5_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 25_000_000
MAX_CELL_LENGTH = 1_000_000
MAX_ROW_LENGTH = 10_000_000
MAX_HEADER_ROW = 1_000
