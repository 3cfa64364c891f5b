"""A table that fits any terminal without breaking a word or a figure in two."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

_GAP = 3  # between columns
_LONGEST_WORD = 24  # a longer one, such as a range or a path, may break


class FittingTable(Table):
    """Wraps its widest columns between words. Where that is not enough, each row becomes a paragraph."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        texts = [[str(cell) for cell in (column.header, *column.cells)] for column in self.columns]
        widths = [max(map(cell_len, "\n".join(column).split("\n"))) for column in texts]
        room = options.max_width - _GAP * len(widths) + 1
        if sum(widths) > room:
            least = [
                min(max(map(cell_len, " ".join(column).split()), default=0), _LONGEST_WORD)
                for column in texts
            ]
            if sum(least) > room:
                yield from self._paragraphs(options.max_width)
                return
            widths = [min(width, room) for width in widths]
            while sum(widths) > room:
                slack = [width - needed for width, needed in zip(widths, least, strict=True)]
                widths[slack.index(max(slack))] -= 1
            for column, width in zip(self.columns, widths, strict=True):
                column.max_width = width
        yield from super().__rich_console__(console, options)

    def _paragraphs(self, width: int) -> Iterator[Text]:
        if isinstance(self.title, Text):
            yield self.title
        for cells in zip(*(column.cells for column in self.columns), strict=True):
            lines = [Text()]
            for column, cell in zip(self.columns, cells, strict=True):
                if isinstance(cell, Text) and cell:
                    field = Text.assemble((f"{column.header} ".lstrip(), "dim"), cell)
                    if lines[-1] and lines[-1].cell_len + _GAP + field.cell_len > width:
                        lines.append(Text())
                    lines[-1] += Text(" " * _GAP * bool(lines[-1])) + field
            yield Text("\n").join([*lines, Text()])
