"""The pages of a whole document."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from nimreport.document.document import Document
from nimreport.document.nodes import (
    Block,
    Contents,
    Equation,
    Heading,
    Items,
    Listing,
    Live,
    Paragraph,
    Part,
    PartKind,
    Stretch,
)
from nimreport.document.page import PageSettings
from nimreport.writers.layout.boxes import Setter, StretchBox, TextBox, resumes
from nimreport.writers.layout.floats import arrange
from nimreport.writers.layout.flow import Cursor, Group, Piece
from nimreport.writers.layout.lines import Wording
from nimreport.writers.layout.styles import Styles

_NUMBER_GAP = 4.0  # between the text and the page number
_UNSPLIT_LINES = 3
_SMALLEST = 6  # points, on a cover
# Stays free on a front sheet, for a program that sets it a little longer.
_SHEET_RESERVE = 6.0


@dataclass(frozen=True)
class Sheets:
    """The pages of one part."""

    part: Part
    pieces: list[Piece]  # their pages count from the title page, which is 1
    pages: range


class Planner:
    """Lays out the parts of a document one at a time: each starts a page."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.wording = Wording(document)
        self.anchors = self.wording.anchors
        self.styles = Styles(document.page, document.style)

    @property
    def number_offset(self) -> float:
        """From the edge of the paper to the line of the page number."""
        page = self.document.page
        margin = page.top if self.document.page_number_place.startswith("top") else page.bottom
        free = max(margin - self.styles.page_number.height, 0)
        return max(free - _NUMBER_GAP, free / 2)

    def lay(self, part: Part) -> list[Piece]:
        """Their pages count from 0."""
        page = self.document.page
        for settings in _tightened(part, page):
            if pieces := self._sheet(part, settings):
                return pieces
        return arrange(list(_groups(part, Setter(self.wording, part, page))), page.text_height)

    def _sheet(self, part: Part, page: PageSettings) -> list[Piece]:
        """The part spread over one page, or nothing if it is too long."""
        setter = Setter(self.wording, part, page)
        boxes = [box for group in _groups(part, setter) for box in group.boxes]
        stretches = [box for box in boxes if isinstance(box, StretchBox)]
        _, end = Group(boxes).pour(Cursor(), page.text_height)
        free = page.text_height - end.y - _SHEET_RESERVE
        if end.page or free < 0:
            return []
        for box in stretches:
            box.heights[0] += free * box.weight / (sum(s.weight for s in stretches) or 1)
        return Group(boxes).pour(Cursor(), page.text_height)[0]


class Plan(Planner):
    """All the parts, on numbered pages."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.parts: list[Sheets] = []
        self.page_count = 0
        for part in document.parts:
            first = self.page_count + 1
            pieces = [piece._replace(page=piece.page + first) for piece in self.lay(part)]
            self.page_count = pieces[-1].page if pieces else first
            self.parts.append(Sheets(part, pieces, range(first, self.page_count + 1)))

    @cached_property
    def pages(self) -> dict[Part | Heading, int]:
        """Where each part and section starts."""
        pages: dict[Part | Heading, int] = {}
        for sheets in self.parts:
            pages[sheets.part] = sheets.pages.start
            for box, page, _, _ in sheets.pieces:
                if isinstance(box, TextBox) and isinstance(box.owner, Heading):
                    pages.setdefault(box.owner, page)
        return pages


def _tightened(part: Part, page: PageSettings) -> Iterator[PageSettings]:
    """The settings in which a front sheet is tried on one page, before it is let run on."""
    kinds = {type(block) for block in part.blocks}
    if part.kind in (PartKind.COVER, PartKind.FRONT) or Stretch in kinds:
        yield page
        closer = (1.25,) if Contents in kinds else (1.25, 1.15, 1)
        yield from (replace(page, line_spacing=x) for x in closer if x < page.line_spacing)
    if part.kind is PartKind.COVER:
        for size in range(ceil(page.font_size) - 1, _SMALLEST - 1, -1):
            yield replace(page, line_spacing=1, font_size=size)


def _leads_into(block: Block, following: Block | None) -> bool:
    """Whether the next block goes on with this one's sentence."""
    if not isinstance(block, Paragraph) or not block.content:
        return False
    last = block.content[-1]
    colon = isinstance(last, str) and last.rstrip().endswith(":")
    return isinstance(following, Equation) or (colon and isinstance(following, Items | Listing))


def _groups(part: Part, setter: Setter) -> Iterator[Group]:
    boxes = setter.heading()
    blocks = [block for block in part.blocks if not isinstance(block, Live)]
    for previous, block, following in zip(
        [None, *blocks], blocks, [*blocks[1:], None], strict=False
    ):
        boxes += setter.boxes(block, previous)
        leads = _leads_into(block, following) or resumes(following, block)
        # LibreOffice never splits a paragraph that is kept with the next, so a long one is not.
        if leads and len(boxes[-1].heights) <= _UNSPLIT_LINES:
            boxes[-1].style = replace(boxes[-1].style, keep=True)
        if boxes and not (leads or boxes[-1].style.keep):
            yield Group(boxes)
            boxes = []
    if boxes:
        yield Group(boxes)
