"""From mentions to players: who "he", "the button" and "the old guy" are."""

from lyra.language.hands.facts import Who
from lyra.poker.hand import HERO, Action, Hand, Player, Street
from lyra.poker.seating import CLOCKWISE

_LARGEST_TABLE = 10


class Cast:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.street: Street = hand.actions[-1].street if hand.actions else "preflop"
        self.roles: dict[str, Player] = {}
        self.pronouns: dict[str, Player] = {}
        # The villains, the most lately mentioned last.
        self.recent = [*hand.villains]
        for action in hand.actions:
            self.notice(hand.player(action.actor))

    @property
    def hero(self) -> Player:
        if (hero := self.hand.hero) is None:
            self.hand.players.insert(0, hero := Player(actor=HERO))
        return hero

    def notice(self, player: Player | None) -> None:
        if player and player.actor != HERO:
            self.recent = [*(other for other in self.recent if other is not player), player]

    def actions(self, street: Street | None = None) -> list[Action]:
        return [action for action in self.hand.actions if action.street == (street or self.street)]

    def has_folded(self, player: Player) -> bool:
        return any(a.actor == player.actor and a.action == "fold" for a in self.hand.actions)

    def has_acted(self, player: Player) -> bool:
        return any(action.actor == player.actor for action in self.hand.actions)

    def live(self) -> list[Player]:
        """Who is still in, in the order of play as far as it is known."""
        players = [
            player
            for player in self.hand.players
            if not self.has_folded(player) and (player.actor == HERO or self.has_acted(player))
        ]
        if all(player.position for player in players):
            return sorted(players, key=lambda player: CLOCKWISE.index(player.position or "BTN"))
        seen = [action.actor for action in self.hand.actions if action.street != "preflop"]
        blinds_first = {"SB": -2, "BB": -1, "BTN": 99}
        return sorted(
            players,
            key=lambda p: blinds_first.get(p.position or "", seen.index(p.actor) if p.actor in seen else 50),
        )

    def live_villains(self) -> list[Player]:
        return [player for player in self.live() if player.actor != HERO]

    def stranger(self) -> Player:
        if len(self.hand.players) >= _LARGEST_TABLE and self.recent:
            return self.recent[-1]
        taken = {player.actor for player in self.hand.players}
        actor = next(name for n in range(1, 99) if (name := "villain" + f" {n}" * (n > 1)) not in taken)
        self.hand.players.append(player := Player(actor=actor))
        return player

    def named(self, who: Who) -> Player:
        """The player with this handle, look, seat or position; failing that, one not yet told apart."""
        if player := self._known(who):
            return player
        if self.street == "preflop" and self._is_reraised() and (raiser := next(filter(_is_faceless, self.to_answer()), None)):
            return raiser
        if self.street != "preflop" or who.kind == "he":
            pool = [player for player in reversed(self.recent) if not self.has_folded(player)]
            fits = [player for player in pool if _could_be(player, who)]
            if fits and (who.kind == "he" or self.has_acted(fits[0])):
                return next((player for player in fits if _is_faceless(player)), fits[0])
        return self.stranger()

    def pronoun(self, kind: str, *, acts: bool = False) -> Player:
        """The villain most lately mentioned who is still in and, if they are to act, did not just do so."""
        pool = [player for player in reversed(self.recent) if not self.has_folded(player)]
        if not acts and not pool:
            pool = self.recent[::-1]
        if self.hand.actions:
            pool.sort(key=lambda player: not self.has_acted(player) and (self.street != "preflop" or not acts))
        other_sex = self.pronouns.get({"he": "she", "she": "he"}.get(kind, ""))
        last = self.actions()[-1:]
        if acts and last and len(pool) > 1:
            pool.sort(key=lambda player: player.actor == last[0].actor)
        elif kind in ("he", "she") and not last and (bettor := self.last_aggressor()) in pool and kind not in self.pronouns and acts and self.hand.hero is None:
            pool.sort(key=lambda player: player is not bettor)
        pool.sort(key=lambda player: player is other_sex)
        player = pool[0] if pool else self.stranger()
        self.pronouns[kind] = player
        return player

    def another(self) -> Player:
        """Someone who has yet to answer the bet, or else someone new."""
        acted = {action.actor for action in self.actions()}
        waiting = self.to_answer() if self.street != "preflop" or self._is_reraised() else []
        waiting = waiting or [p for p in self.live_villains() if self.street != "preflop" and p.actor not in acted]
        faceless = [player for player in waiting if _is_faceless(player)]
        if len(waiting) == 1 or faceless:
            return (faceless or waiting)[0]
        if waiting and self.street not in self.hand.gaps:
            self.hand.gaps.append(self.street)
        return self.stranger()

    def last_aggressor(self, street: Street | None = None) -> Player | None:
        actions = self.actions(street) if street else self.hand.actions
        actor = next((a.actor for a in reversed(actions) if a.action in ("bet", "raise")), "")
        return self.hand.player(actor)

    def to_answer(self) -> list[Player]:
        """The villains who have not acted since the last bet of this street."""
        answered = set()
        for action in reversed(self.actions()):
            answered.add(action.actor)
            if action.action in ("bet", "raise"):
                break
        all_in = {action.actor for action in self.hand.actions if action.all_in}
        return [player for player in self.live_villains() if player.actor not in answered | all_in]

    def describe(self, player: Player, who: Who) -> None:
        """Add what a mention says about a player."""
        if player.actor != HERO:
            for field, value in vars(who.seated).items():
                setattr(player, field, getattr(player, field) or value)
            if who.role:
                self.roles.setdefault(who.role, player)
            if who.position and (player.position is None or who.corrects):
                player.position = who.position
        if who.stack and (player.stack is None or who.corrects):
            player.stack = who.stack
        player.stated_range = who.stated_range or player.stated_range

    def name_actors(self) -> None:
        """Give each villain the best name there is for them."""
        roles = {player.actor: role for role, player in self.roles.items()}
        names = {HERO: HERO}
        for player in self.hand.villains:
            seat = player.seat and f"seat {player.seat}"
            kept = None if player.actor.startswith("villain") or player.actor in CLOCKWISE else player.actor
            name = player.name or player.descriptor or player.position or seat or roles.get(player.actor)
            name = name or kept or "villain"
            taken = set(names.values())
            names[player.actor] = next(x for n in range(1, 99) if (x := name + f" {n}" * (n > 1)) not in taken)
        for record in (*self.hand.players, *self.hand.actions):
            record.actor = names[record.actor]
        self.hand.winners = [names[winner] for winner in self.hand.winners]

    def _is_reraised(self) -> bool:
        return sum(action.action == "raise" for action in self.actions()) > 1

    def _known(self, who: Who) -> Player | None:
        told = who.seated
        for player in self.hand.players:
            if told.name and (player.name or "").casefold() == told.name.casefold():
                return player
            if told.descriptor and player.descriptor and _same_look(told.descriptor, player.descriptor):
                return player
            if told.seat and told.seat == player.seat:
                return player
        if who.role and (player_in_role := self.roles.get(who.role) or self.hand.player(who.role)):
            if who.position in (None, player_in_role.position) or player_in_role.position is None:
                return player_in_role
        for player in self.hand.players:
            if who.position and player.position == who.position:
                is_a_zone = who.position in ("EP", "MP", "LP") and player.actor == HERO
                if not is_a_zone and (player.actor != HERO or not (any(vars(told).values()) or who.role)):
                    if player.actor == HERO or _could_be(player, Who("named", told)):
                        return player
        return None


def _is_faceless(player: Player) -> bool:
    return not (player.name or player.descriptor or player.position or player.seat)


def _could_be(player: Player, who: Who) -> bool:
    told = {**vars(who.seated), "position": who.position}
    return not any(value and getattr(player, field) for field, value in told.items())


def _same_look(first: str, second: str) -> bool:
    words = [set(look.lower().split()) - {"guy", "man", "the", "a", "with", "in"} for look in (first, second)]
    return words[0] <= words[1] or words[1] <= words[0]
