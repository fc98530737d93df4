"""Parse a column of a CSV file resumably, count what was found, and write a page of it."""

import tempfile
from pathlib import Path

from framekit.jobs import parse_corpus
from framekit.stats import statistics
from framekit.view import write_page

with tempfile.TemporaryDirectory() as name:
    table, parsed, page = (Path(name, file) for file in ("news.csv", "news.jsonl", "news.html"))
    table.write_text("key,year,body\na1,1994,BMW bought Rover.\na2,2000,Ford bought Land Rover.\n")

    print(parse_corpus(table, parsed, column="body", id_column="key", resume=True))
    print(statistics(parsed).frames.most_common(3))
    write_page(parsed, page, title="Takeovers")
    print(f"{page.name}: {page.stat().st_size} bytes")
