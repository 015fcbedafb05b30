"""The `draftlight` command: set-up, then the site's processes."""
