"""What a finished hand was worth before the last cards came."""

from collections.abc import Sequence

from lyra.poker import equity
from lyra.poker.engine.table import Table
from lyra.poker.hand import BOARD_SIZE, Street


def expected_nets(table: Table, street: Street | None = None, dead: Sequence[str] = ()) -> tuple[float, ...]:
    """Each player's net, averaged over the cards to come after `street`: by default, the last one bet.

    Each pot is shared by the equity of its contenders. Folded cards count as unseen, unless `dead`.
    """
    board = list(table.board[: BOARD_SIZE[street or table.street]])
    cards = {player: "".join(table.seats[player].cards) for player in table.live}
    nets = [-float(paid) for paid in table.put_in]
    for pot in table.pots:
        if len(pot.contenders) == 1:
            nets[pot.contenders[0]] += pot.amount
            continue
        gone = "".join([*dead, *(held for player, held in cards.items() if player not in pot.contenders)])
        found = equity([cards[player] for player in pot.contenders], board, gone)
        for player, share in zip(pot.contenders, found.equities, strict=True):
            nets[player] += share * pot.amount
    return tuple(nets)
