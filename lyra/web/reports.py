"""A report's Markdown as blocks of plain text, so that the page never handles markup."""

from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_KINDS = {"heading": "heading", "list_item": "item", "fence": "code", "code_block": "code"}


def blocks(markdown: str) -> list[dict[str, Any]]:
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    return list(_blocks(SyntaxTreeNode(tokens)))


def _blocks(parent: SyntaxTreeNode) -> Iterator[dict[str, Any]]:
    for node in parent.children:
        if node.type == "table":
            rows = [[_text(cell) for cell in row.children] for row in node.walk() if row.type == "tr"]
            yield {"kind": "table", "rows": rows}
        elif node.type.endswith("_list"):
            yield from _blocks(node)
        elif node.tag != "h1":  # the page has its own title
            yield {"kind": _KINDS.get(node.type, "paragraph"), "text": _text(node)}


def _text(node: SyntaxTreeNode) -> str:
    leaves = (leaf for leaf in node.walk() if not leaf.children and leaf.token)
    return "".join(" " if leaf.type.endswith("break") else leaf.content for leaf in leaves)
