"""Facts to a hand: each mention becomes a player, and each act one or more actions in their order."""

from decimal import Decimal
from itertools import pairwise

from lyra.language.hands.cast import Cast
from lyra.language.hands.facts import Act, Fact, Size, Who
from lyra.poker.hand import HERO, STREETS, Action, Hand, Move, Player, Street
from lyra.poker.seating import CLOCKWISE

_MOST_ACTIONS = 120  # more than any real hand has; it bounds the work on a long text
_MOVES: dict[str, Move] = {
    **dict.fromkeys(("call", "limp", "pay"), "call"),
    **dict.fromkeys(("bet", "lead", "pot", "shove", "continue"), "bet"),
    **dict.fromkeys(("raise", "open", "reraise"), "raise"),
    **dict.fromkeys(("fold", "muck", "surrender"), "fold"),
    "check": "check",
}


class Play:
    def __init__(self, hand: Hand, *, watched: bool, doubted: Street | None = None) -> None:
        self.doubted = doubted  # the street on which the first guess at who acted first led to nonsense
        self._tells_checks = False  # a log that tells checks with no names tells everything in turn
        self.hand, self.cast, self.watched = hand, Cast(hand), watched
        self.players: dict[Who, Player] = {}
        self.mucked: list[Player] = []
        self.everyone_folded = False
        self._earlier = list(hand.actions)  # from the messages before this one
        self._shown: set[str] = set()
        self._sure_of_cards = bool(hand.hero and hand.hero.cards)

    def take(self, facts: list[Fact]) -> None:
        acting = {fact.who for fact in facts if isinstance(fact, Act)}
        unsaid = [fact for fact in facts if isinstance(fact, Act) and fact.who.kind == "unsaid" and fact.form == "plain"]
        self._tells_checks = any(
            (first.verb, second.verb) == ("check", "bet") and first.street == second.street for first, second in pairwise(unsaid)
        )
        self._seat_the_hero(facts)
        for fact in facts:
            if isinstance(fact, Who) and fact not in acting:
                self._mention(fact)
            elif isinstance(fact, Act) and len(self.hand.actions) < _MOST_ACTIONS:
                self._act(fact)
        self.hand.actions.sort(key=lambda action: STREETS.index(action.street))
        _work_out_amounts(self.hand)

    def player(self, who: Who, act: Act | None = None) -> Player | None:
        if who not in self.players:
            if (player := self._identify(who, act)) is None:
                return None
            self.players[who] = player
            self.cast.describe(player, who)
            self._give_cards(player, who)
        self.cast.notice(self.players[who])
        return self.players[who]

    def _seat_the_hero(self, facts: list[Fact]) -> None:
        """Settle first where the hero sits, which a teller may leave to the very end."""
        mentions = [fact for fact in facts if isinstance(fact, Who)]
        acts = [fact for fact in facts if isinstance(fact, Act)]
        if self.watched:
            return
        has_cards = self._sure_of_cards or any(who.is_hero and who.cards for who in mentions)
        speaks = any(who.is_hero for who in mentions) or self.hand.hero is not None
        unsaid = {who for who in mentions if who.kind == "unsaid"}
        third_person = {act.who for act in acts if act.form == "third person"}
        plain = {act.who for act in acts if act.form == "plain" and act.street == "preflop"}
        for who in mentions:
            if who.kind == "unsaid" and who in third_person and who.position:
                who.kind = "named"
            elif who.kind == "unsaid" and (who.position or (who.cards and not has_cards)):
                after_a_villain = who.follows and not who.follows.is_hero and who.follows.kind not in ("unsaid", "crowd")
                if not after_a_villain or speaks or who in plain:
                    who.kind, has_cards = "hero", has_cards or bool(who.cards)
            elif who.kind == "named" and who.position and who.cards and who in plain and not (speaks or has_cards):
                if not who.shown and not any(vars(who.seated).values()) and not who.role:
                    who.kind, has_cards = "hero", True  # a log in which the teller goes by position
        placed = [who for who in mentions if who.is_hero and who.position]
        if any(who.is_hero and who.cards for who in mentions) or any(act.who.is_hero for act in acts):
            _ = self.cast.hero
        if placed:
            corrected = [who for who in placed if who.corrects]
            best = corrected[-1] if corrected else min(placed, key=lambda who: who.unsure_of_position + 2 * (who in unsaid and who.cards is None))
            if corrected or self.cast.hero.position is None:
                self.cast.hero.position = best.position

    def _mention(self, who: Who) -> None:
        says_something = who.cards or who.position or who.stack or who.stated_range or any(vars(who.seated).values())
        if says_something or who.role:
            self.player(who)

    def _identify(self, who: Who, act: Act | None) -> Player | None:
        cast = self.cast
        if who.is_hero:
            return None if self.watched else cast.hero
        if who.kind == "teller":
            return None if self.watched or (self.hand.villains and self.hand.hero is None) else cast.hero
        if who.kind in ("holder", "rival"):
            return self._holder(who)
        if who.kind == "unsaid":
            return self._unsaid(who, act)
        if who.kind == "named" or who.position or any(vars(who.seated).values()):
            return cast.named(who)
        if who.kind == "raiser" and (raiser := cast.last_aggressor("preflop")) and raiser.actor != HERO:
            return raiser
        if who.kind == "other" and (act or cast.street == "preflop"):
            return cast.another()
        if who.kind == "other":
            unshown = [player for player in cast.live_villains() if not player.cards]
            return unshown[0] if unshown else cast.stranger()
        return cast.pronoun(who.kind, acts=act is not None)

    def _holder(self, who: Who) -> Player:
        """Whoever has these cards."""
        ranks = sorted(who.cards.ranks) if who.cards else None
        for player in self.hand.players:
            if sorted(card[0] for card in player.cards) == ranks and (who.kind == "holder" or player.actor != HERO):
                return player
        unshown = [p for p in reversed(self.cast.recent) if not p.cards and not self.cast.has_folded(p)]
        if who.kind == "holder" and self.hand.hero and not self.hand.hero.cards and not unshown:
            return self.hand.hero
        return unshown[0] if unshown else self.cast.stranger()

    def _unsaid(self, who: Who, act: Act | None) -> Player | None:
        """Who does what a clause with no subject tells."""
        cast, hero = self.cast, self.hand.hero
        previous = who.follows and self.players.get(who.follows)
        if act is None:
            if who.shown and not previous and hero and hero.cards:
                return self._holder(Who("holder", cards=who.cards))
            return previous or (None if self.watched else cast.hero)
        if hero is None or cast.has_folded(hero):
            is_alone = previous and len(cast.live()) < 2
            if previous and (is_alone or act.form != "plain") or not self.watched and not self.hand.villains:
                return previous or cast.hero
            if hero is None and not self.watched and len(cast.live()) < 2 and act.form != "third person":
                return cast.hero
            hero = None
        told = cast.actions()
        last = self.hand.player(told[-1].actor) if told else None
        move = _MOVES.get(act.verb.split()[0], "check")
        if act.answers or (act.faced and move != "check" and not cast.last_aggressor(act.street)):
            return previous or hero or self._next_after(last)
        if last is None:
            return self._first_to_act(act, move, hero)
        if move in ("call", "fold", "raise") and act.street != "preflop" and not cast.last_aggressor(act.street):
            return previous or hero or last  # "check, call 20": the bet between goes unsaid
        if hero and last is not hero and act.form == "past":
            return hero
        following = self._next_after(last)
        if following is hero and act.form == "third person" and not (previous is hero or self._is_spoken_of(act)):
            return last if previous is last else cast.another()
        return following

    def _is_spoken_of(self, act: Act) -> bool:
        return act.who.follows is not None and act.who.follows.follows is not None

    def _first_to_act(self, act: Act, move: Move, hero: Player | None) -> Player:
        cast = self.cast
        if act.form == "third person" and act.street != "preflop":
            return cast.pronoun("he", acts=True)
        if hero and act.street == self.doubted:
            return cast.pronoun("he", acts=True) if self._first_guess(act, move, hero) is hero else hero
        return self._first_guess(act, move, hero)

    def _first_guess(self, act: Act, move: Move, hero: Player | None) -> Player:
        cast, live = self.cast, self.cast.live()
        if hero and (act.street == "preflop" or act.form == "past"):
            return hero
        is_ordered = len(live) > 1 and (live[0].position or live[-1].position)
        if is_ordered and (act.verb in ("check", "lead") or self._tells_checks or move == "check" and (len(live) == 2 or hero is None)):
            return live[0]
        aggressor = cast.last_aggressor()
        if hero is None and aggressor and not cast.has_folded(aggressor):
            return aggressor
        return hero or (live[0] if live else cast.stranger())

    def _next_after(self, last: Player | None) -> Player:
        cast = self.cast
        all_in = {action.actor for action in self.hand.actions if action.all_in}
        order = [p for p in self.hand.players if p is last] + [p for p in cast.live() if p is not last]
        if last and all(player.position for player in order):
            order.sort(key=lambda p: (CLOCKWISE.index(p.position or "BTN") - CLOCKWISE.index(last.position or "BTN")) % 13)
        elif last and last.actor != HERO:
            order.sort(key=lambda player: player.actor != HERO)
        waiting = [player for player in order if player is not last and player.actor not in all_in]
        return waiting[0] if waiting else cast.stranger()

    def _give_cards(self, player: Player, who: Who) -> None:
        told = who.cards
        if told is None:
            return
        same = sorted(told.ranks) == sorted(card[0] for card in player.cards)
        if player.actor == HERO:
            replaces = who.corrects or (told.sure and not self._sure_of_cards)
            self._sure_of_cards |= told.sure or self.cast.street == "preflop" and len(set(told.ranks)) == 1
        else:
            replaces = (who.shown or who.corrects or player.actor not in self._shown) and "?" not in told.ranks
            self._shown |= {player.actor} if who.shown else set()
        adds_suits = sum(card[1] != "?" for card in told.cards) > sum(card[1] != "?" for card in player.cards)
        if not player.cards or (replaces and not same) or (same and (adds_suits or who.corrects and told.suited is not None)):
            player.cards, player.suited = list(told.cards), told.suited

    def _act(self, act: Act) -> None:
        cast = self.cast
        if act.verb in ("bet", "check call", "check raise", "check fold", "checks around", "continue") and act.street == "preflop":
            if self.hand.bomb_pot:
                act.street = "flop"
        if not self._is_in_play(act):
            return
        cast.street = act.street
        if act.verb in ("checks around", "checks to"):
            self._checks(act)
        elif act.verb == "all in together":
            self._all_in_together(act)
        elif act.who.kind in ("crowd", "blinds", "we all") or (act.who.kind == "they" and len(cast.live_villains()) > 1):
            self._crowd(act)
        elif player := self.player(act.who, act):
            self._moves(player, act)

    def _is_in_play(self, act: Act) -> bool:
        """Whether an act can still happen. One that opens the betting after it has closed is the next street's."""
        cast = self.cast
        told = cast.actions(act.street)
        if act.corrects and self._earlier or not told:
            return True
        cast.street = act.street
        if act.who.is_hero and told[-1].action == "fold" and not cast.live_villains() and act.street != "preflop":
            return False
        bettor = cast.last_aggressor(act.street)
        hero = self.hand.hero
        hero_owes = hero and not cast.has_folded(hero) and self._owes(hero)
        if bettor is None or told[-1].action != "call" or cast.to_answer() or hero_owes:
            return True
        if act.verb not in ("bet", "check", "check call", "check raise", "check fold", "checks around", "checks to"):
            return act.street == "preflop" or act.verb in ("call", "fold", "muck") or not act.who.is_hero or bettor is not hero
        if act.street == "river" or any(action.all_in for action in told) or (act.verb == "bet" and not act.size and act.form == "plain" and act.street != "preflop"):
            return False
        act.street = STREETS[STREETS.index(act.street) + 1]
        return self._is_in_play(act)

    def _checks(self, act: Act) -> None:
        if act.street == "preflop" or self.cast.last_aggressor(act.street):
            return
        checked = {action.actor for action in self.cast.actions()}
        players = self.cast.live()
        if act.verb == "checks to":
            players = players[: next((at for at, p in enumerate(players) if p.actor == HERO), 0)]
            players = players if act.against is None else []
        for player in players:
            if player.actor not in checked:
                self._add(player, Act(act.who, act.street, "check"), "check")

    def _all_in_together(self, act: Act) -> None:
        """ "We get it in" does not say who bet and who called, so the street is marked as having gaps."""
        cast = self.cast
        player = self.player(act.who, act) if act.who.kind not in ("unsaid", "they") else self.hand.hero
        if player is None and not self.watched and not self.hand.villains:
            player = cast.hero
        if player is None:
            return
        rival = (act.against and self.player(act.against)) or self._opponent(player)
        first, second = (rival, player) if cast.last_aggressor(act.street) is player else (player, rival)
        if not any(action.all_in for action in cast.actions()):
            self._add(first, act, "bet").all_in = True
            self._add(second, act, "call")
            self.hand.gaps += [act.street] * (act.street not in self.hand.gaps)
        elif cast.actions()[-1].action != "call":
            self._add(first, act, "call")

    def _crowd(self, act: Act) -> None:
        cast, who = self.cast, act.who
        move = _MOVES.get(act.verb)
        if move is None or move in ("bet", "raise"):
            return
        if who.kind == "blinds":
            players = [cast.named(Who("named", position=position)) for position in ("SB", "BB")]
            players = [player for player in players if player.actor != HERO]
        elif who.count is None:
            players = cast.to_answer() if move != "check" or not cast.actions() else [p for p in cast.live_villains() if all(a.actor != p.actor for a in cast.actions())]
            hero = self.hand.hero
            if hero and not cast.has_folded(hero) and (who.kind == "we all" or (move == "check" and who.kind == "crowd")):
                players = [p for p in cast.live() if p is hero or any(p is other for other in players)]
            self.everyone_folded |= move == "fold" and who.kind != "we all" and cast.last_aggressor(act.street) is hero
        else:
            players = cast.to_answer()[: who.count or None] if act.verb != "limp" else []
            for player in players:
                self._add(player, act, move)
            fresh = max(0, who.count - len(players)) if move != "fold" else 0
            players = [cast.stranger() for _ in range(fresh or (not players and move != "fold"))]
            self.hand.gaps += [act.street] * (not who.count and act.street not in self.hand.gaps)
        if not players and move == "call" and who.count is None:
            players = [cast.stranger()]
            self.hand.gaps += [act.street] * (act.street not in self.hand.gaps)
        for player in players:
            self._add(player, act, move)

    def _opponent(self, player: Player) -> Player:
        hero = self.hand.hero
        if player.actor != HERO and hero and not self.cast.has_folded(hero):
            return hero
        others = [p for p in reversed(self.cast.recent) if p is not player and not self.cast.has_folded(p)]
        others.sort(key=lambda other: not self.cast.has_acted(other))
        return others[0] if others else self.cast.stranger()

    def _moves(self, player: Player, act: Act) -> None:
        *first, verb = act.verb.split()
        move, cast = _MOVES[verb], self.cast
        if self._corrects(player, act, move):
            return
        if first:
            opening = Act(act.who, act.street, first[0], size=act.faced if first[0] == "bet" else None)
            self._add(player, opening, _MOVES[first[0]])
        bettor = cast.last_aggressor(act.street)
        is_facing = bettor is not None and bettor is not player and self._owes(player)
        if verb == "muck" and not is_facing and (act.street != "preflop" or cast.has_acted(player)):
            self.mucked.append(player)
            return
        if verb == "surrender" and not is_facing:
            return
        if verb == "continue" and is_facing:
            move = "call"
        if is_facing:
            self._learn_of_the_bet(act)
        elif self._implies_a_bet(player, act, move, bool(first)):
            rival = (act.against and self.player(act.against)) or self._opponent(player)
            implied = Act(act.who, act.street, act.faced_verb, size=act.faced)
            self._add(self._opponent(player) if rival is player else rival, implied, "bet")
        self._add(player, act, move)

    def _owes(self, player: Player) -> bool:
        for action in reversed(self.cast.actions()):
            if action.actor == player.actor or action.action in ("bet", "raise"):
                return action.actor != player.actor
        return False

    def _learn_of_the_bet(self, act: Act) -> None:
        bet = next(action for action in reversed(self.cast.actions()) if action.action in ("bet", "raise"))
        if act.faced and bet.amount is None and bet.size is None and not act.faced.more:
            bet.amount, bet.size = act.faced.amount, act.faced.share

    def _implies_a_bet(self, player: Player, act: Act, move: Move, is_second: bool) -> bool:
        """Whether a call, fold or raise answers a bet that has not been told."""
        if act.answers or is_second:
            return True
        if act.street != "preflop":
            if move == "fold":
                return bool(act.faced) or (player.actor == HERO and not self.cast.actions()[-1:] == [])  and self.cast.actions()[-1].action == "check" or bool(act.faced)
            return move == "call" and not self.cast.last_aggressor(act.street) or (act.verb == "raise" and any(a.actor == player.actor for a in self.cast.actions()) and not self.cast.last_aggressor(act.street))
        blind = max([self.hand.big_blind or 0, *(straddle or 0 for straddle in self.hand.straddles)])
        is_raised = act.faced and act.faced.amount and act.faced.amount > (blind or 500)
        is_first = not self.cast.last_aggressor("preflop")
        return is_first and (act.verb == "reraise" or (move in ("call", "fold") and act.verb != "limp" and bool(is_raised or act.against)))

    def _corrects(self, player: Player, act: Act, move: Move) -> bool:
        """Change an action from an earlier message, if this one is about it."""
        own = [a for a in self._earlier if a.actor == player.actor and (a.street == act.street or not act.street_told)]
        last = self._earlier[-1] if self._earlier else None
        is_over = self.hand.outcome is not None or bool(self.hand.winners)
        if not own or last is None or len(self.hand.actions) > len(self._earlier):
            return False
        is_past = STREETS.index(act.street) < STREETS.index(last.street)
        if not (is_over or is_past or (last.actor == player.actor and last.street == act.street)):
            return False
        alike = [a for a in own if a.action == move] or [a for a in own if {a.action, move} == {"bet", "raise"}]
        if alike and (act.size or act.faced or alike[-1] is own[-1]):
            target, size = alike[-1], act.size
            if size is None and act.faced:
                before = self._earlier[: next(at for at, a in enumerate(self._earlier) if a is target)]
                target, size = next((a for a in reversed(before) if a.action in ("bet", "raise")), target), act.faced
            if size:
                target.amount, target.size, target.bare = size.amount, size.share, size.bare
                for action in self.hand.actions:
                    action.amount = None if action.action == "call" and action.street == target.street else action.amount
            return True
        if own[-1].action in ("call", "fold") and move in ("call", "fold") and own[-1] is last:
            last.action, last.amount = move, None
            self.hand.outcome, self.hand.winners = None, []
            return True
        return False

    def _add(self, player: Player, act: Act, move: Move) -> Action:
        told = self.cast.actions(act.street)
        all_in = act.verb.endswith("shove")
        if move in ("bet", "raise"):
            is_opened = act.street == "preflop" or any(a.action in ("bet", "raise") for a in told)
            move = "raise" if is_opened else "bet"
        size = (act.size if move in ("bet", "raise") else None) or Size()
        last = told[-1] if told else None
        if last and last.actor == player.actor and last.action == move and move != "check" or last and last.actor == player.actor and {last.action, move} == {"bet", "raise"}:
            # The same action told again, perhaps with its size this time.
            last.amount, last.size = last.amount or size.amount, last.size or size.share
            last.all_in |= all_in
            return last
        action = Action(street=act.street, actor=player.actor, action=move, amount=size.amount, all_in=all_in, size=size.share, bare=size.bare)
        if size.more and size.amount:
            level = next((a.amount for a in reversed(told) if a.action in ("bet", "raise")), 0)
            action.amount = None if level is None else level + size.amount
        own = [a for a in self.hand.actions if a.actor == player.actor]
        if own and own[-1].all_in:
            return own[-1]
        if move == "check" and any(a.street == act.street for a in own):
            return own[-1]
        if own and own[-1].action == "fold" and STREETS.index(own[-1].street) <= STREETS.index(act.street):
            if move == "fold" or (len(own) > 1 and own[-1].street == act.street):
                return own[-1]
            self.hand.actions = [a for a in self.hand.actions if a is not own[-1]]  # that was another hand
        self.hand.actions.append(action)
        self.cast.notice(player)
        return action


def _work_out_amounts(hand: Hand) -> None:
    """Sizes in big blinds and multiples become money, and a call matches the bet."""
    for street in STREETS:
        level = (hand.straddles[-1] if hand.straddles else hand.big_blind) if street == "preflop" else None
        for action in (action for action in hand.actions if action.street == street):
            if action.action == "call" and action.amount is None:
                action.amount = level
            elif action.action in ("bet", "raise"):
                size = action.size or ""
                unit = hand.big_blind if size.endswith("bb") else level if size.endswith("x") else None
                if action.amount is None and unit:
                    action.amount = int(Decimal(size.rstrip("bx")) * unit)
                if action.all_in and action.amount and level and action.amount <= level:
                    action.action = "call"  # all in for less
                else:
                    level = action.amount
