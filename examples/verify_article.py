"""Check the footnoted claims of an article against a source."""

from tempfile import TemporaryDirectory

from framekit import Document
from framekit.evidence import build_index, extract_claims, verify_many

SOURCE = "British Aerospace sold Rover to BMW in 1994. BMW sold Land Rover to Ford in 2000."
ARTICLE = "BMW bought Rover in 1994.[1] BMW sold Land Rover in 2003.[1] Sales doubled.[2]"

with TemporaryDirectory() as folder:
    build_index(Document(id="history", text=SOURCE), folder)
    for result in verify_many(folder, extract_claims(ARTICLE)):
        print(f"{result.text}\n  {result.verdict}: {result.reason}")
