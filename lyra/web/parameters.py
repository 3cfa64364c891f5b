"""Types that several routes share."""

from typing import Annotated, Any

from fastapi import Path, Query

LARGEST = 2**53  # exact in a browser, and within SQLite's integers

Json = dict[str, Any]
Id = Annotated[int, Path(ge=0, le=LARGEST)]
Filter = Annotated[int | None, Query(ge=0, le=LARGEST)]
Limit = Annotated[int, Query(ge=1, le=500)]
Offset = Annotated[int, Query(ge=0, le=LARGEST)]
Words = Annotated[str, Query(max_length=500, description="In the player's own words.")]
