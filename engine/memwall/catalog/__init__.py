"""The catalog: parsed notes and the folded ledger in SQLite. It can be deleted at any time, and rebuilds itself."""

from memwall.catalog.catalog import Catalog
from memwall.catalog.records import Note, Text

__all__ = ["Catalog", "Note", "Text"]
