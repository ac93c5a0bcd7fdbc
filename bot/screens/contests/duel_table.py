"""A duel's one message, from the first bets to the result."""

from bot.casino.play.stacks import Duel, Final, Finalist
from bot.casino.play.views import SeatView, View
from bot.engine.chips import Chips
from bot.screens import steps, words
from bot.screens.contests import tournament_rounds
from bot.screens.language import Language
from bot.screens.play import felt, shared_table
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, dotted, lines
from bot.store.encoding import round_name
from bot.store.rounds import State
from bot.store.tournaments import Stage


def duel_or_final(lang: Language, view: View) -> Screen:
    final = view.contest
    assert isinstance(final, Final)
    if final.duel is None:
        return tournament_rounds.final_table(lang, view)
    if final.duel.stage is Stage.CALLED_OFF:
        return _called_off(lang, final.duel)
    if view.ended:
        return _result(lang, view, final, final.duel)
    left = lang.plural("{count} round left", "{count} rounds left", final.rounds - final.number + 1)
    standing, stake = lines(f"## {_lead(lang, final)}", f"⚔️ {left}"), stakes(lang, final.duel.stake)
    if view.state is State.LOBBY:
        screen = tournament_rounds.bets_asked(lang, view)
        players = (("✅ " if each.has_bet else "⏳ ") + _stack(lang, each) for each in final.finalists)
        text = lines(standing, *_last_round(lang, view, final), "", *players, screen.text)
    else:
        bets = {seat.user: lang.say("bets {amount}", amount=lang.amount(seat.bet)) for seat in view.seats}
        players = (dotted(_stack(lang, each), bets.get(each.user)) for each in final.finalists)
        open_moves = {move for seat in view.seats for move in seat.affordable}
        screen = shared_table.table(lang, view)
        screen = screen._replace(rows=felt.move_rows(lang, view, Action.DUEL_MOVE, open_moves))
        text = lines(standing, *players, "", screen.text)
    return screen._replace(text=text, footer=lines(screen.footer or None, stake))


def stakes(lang: Language, stake: Chips) -> str:
    # Translators: what a duel is played for.
    return lang.say("For {chips} each", chips=lang.chips(stake)) if stake else lang.say("For honour")


def _lead(lang: Language, final: Final) -> str:
    behind, ahead = sorted(final.finalists, key=lambda each: each.chips)
    if gap := ahead.chips - behind.chips:
        return lang.say(
            "{name} leads by {amount}", name=words.named(lang, ahead.name), amount=lang.amount(gap)
        )
    return lang.say("The stacks are level")


def _stack(lang: Language, player: Finalist) -> str:
    return f"{words.named(lang, player.name)} {lang.amount(player.chips)}"


def _last_round(lang: Language, view: View, final: Final) -> list[str]:
    last, number = (view, final.number) if view.finished else (view.before, final.number - 1)
    if last is None:
        return []
    dealer = dotted(lang.say("Round {number}", number=number), felt.dealer(lang, last))
    return ["", dealer, *(_seat(lang, last, seat) for seat in last.seats)]


def _seat(lang: Language, view: View, seat: SeatView) -> str:
    result = f"{words.named(lang, seat.name)} {shared_table.net_result(lang, seat.net)}"
    return dotted(result, shared_table.hands_in_line(lang, view, seat))


def _result(lang: Language, view: View, final: Final, duel: Duel) -> Screen:
    if not duel.tie:
        name = words.named(lang, duel.names[0])
        heading = "🏆 " + lang.say("{name} wins the duel!", name=name)
        paid = lang.say("{name} takes both stakes: {chips}.", name=name, chips=lang.chips(2 * duel.stake))
    else:
        heading, paid = lang.say("The duel is a tie"), lang.say("Both stakes have gone back.")
    forfeited = any(each.forfeited for each in final.finalists)
    text = lines(
        f"## {heading}",
        lang.say("It ended in a forfeit.") if forfeited else _margin(lang, final),
        paid if duel.stake else None,
        *_last_round(lang, view, final),
        "",
        _record(lang, duel),
    )
    buttons = [Button(lang.say("Rematch"), button_id(Action.REMATCH, duel.id), Style.GREEN)]
    if last := view if view.finished else view.before:
        buttons.append(felt.verify_button(lang, last))
    ids = ", ".join(map(round_name, duel.rounds))
    footer = lang.say("/blackjack verify checks each round: {rounds}", rounds=ids) if ids else None
    return Screen(text, [buttons], Tone.EVEN if duel.tie else Tone.GOLD, footer)


def _margin(lang: Language, final: Final) -> str:
    by_stack = sorted(final.finalists, key=lambda each: each.chips, reverse=True)
    return dotted(*(_stack(lang, each) for each in by_stack))


def _record(lang: Language, duel: Duel) -> str:
    (first, second), (won, lost, tied) = duel.names, duel.record
    record = f"{words.named(lang, first)} {lang.number(won)}–{lang.number(lost)} {words.named(lang, second)}"
    ties = lang.plural("{count} tie", "{count} ties", tied) if tied else None
    return dotted(lang.say("Head to head: {record}", record=record), ties)


def _called_off(lang: Language, duel: Duel) -> Screen:
    returned = lang.say("Both stakes have gone back.") if duel.stake else None
    text = lines("### " + lang.say("The duel was called off"), returned)
    return Screen(text, [[steps.DUEL.button(lang)]], Tone.EVEN)
