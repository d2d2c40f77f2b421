"""Each module here has a `measure()`, which returns rows of (work, ours, baseline, target)."""

Row = tuple[str, str, str, str]
