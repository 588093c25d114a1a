"""The PDF: the planned pages, handed as data to a fixed Typst template."""

from collections.abc import Callable

from nimreport.document.document import Document
from nimreport.writers import Images
from nimreport.writers.pdf.pages import encode
from nimreport.writers.pdf.typesetting import typeset

#: Typst holds about 1.5 MB for each page until it is done, so a longer paper is set in volumes.
MOST_PAGES_AT_ONCE = 100


def write(document: Document, images: Images) -> bytes:
    return prepare(document, images)()


def prepare(document: Document, images: Images) -> Callable[[], bytes]:
    """Plans the pages, and returns Typst's share of the work, which leaves the interpreter free."""
    paper = encode(document, images("svg"))
    if len(paper["pages"]) <= MOST_PAGES_AT_ONCE:
        return lambda: typeset(paper)
    from nimreport.writers.pdf.volumes import typeset_in_volumes

    return lambda: typeset_in_volumes(paper)
