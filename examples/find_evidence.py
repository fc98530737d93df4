"""Index a few pages, then search them by a claim in its context and by a query."""

from tempfile import TemporaryDirectory

from framekit import Document
from framekit.evidence import Claim, Index, build_index, find

PAGES = [
    Document(id="mill", title="Mills of the Tarn", text="The mill at Averly closed in 1931."),
    Document(id="mine", text="The mine closed in 1931. Its lamps were sold at auction."),
]

with TemporaryDirectory() as folder:
    build_index(PAGES, folder)
    index = Index(folder)

    claim = Claim(text="It closed in 1931.", paragraph="Averly had one mill, by the bridge.")
    for hit in find(index, claim).hits:
        print(f"{hit.score:.2f}  {hit.citation}: {hit.passage.text}")

    for hit in find(index, query="#uw:6(auction #syn(lamp light))").hits:
        print(f"{hit.citation}: {hit.passage.text}")
