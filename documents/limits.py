"""The most that is read from one upload."""

MAX_UPLOAD_BYTES = 20 * 1024**2
MAX_UNPACKED_BYTES = 100 * 1024**2
MAX_ESSAY_CHARS = 100_000  # in code points
MAX_ZIP_ENTRIES = 50_000  # with folders, litter, and the parts of each DOCX in it
MAX_SHEETS = 500
MAX_SHEET_ROWS = 1_048_576  # Excel's own limit
MAX_SHEET_COLUMNS = 1_000  # what stands further right has strayed there, and is not read
MAX_JSON_VALUES = 500_000  # each takes up to 200 bytes of memory

# For one file, in the capped process. The longest essay takes about a second, as a PDF.
MAX_READING_SECONDS = 5  # of CPU
MAX_READING_BYTES = 190 * 1024**2
