"""The catalog: parsed notes and the folded ledger in SQLite. It can be deleted at any time, and rebuilds itself."""

from memwall.index.catalog.catalog import Catalog
from memwall.index.catalog.records import Note, Text

__all__ = ["Catalog", "Note", "Text"]
