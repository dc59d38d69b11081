"""Hints: how many codes still fit, which is free, and the best guess, which is not."""

from aiohttp import web

from bot.locales.translation import gettext
from bot.services.hints import assistance
from bot.services.hints.positions import position_of_board
from bot.services.play import lookup
from bot.solver.contradictions import NothingFits
from bot.web import limits
from bot.web.bodies import GAME, game_id_of
from bot.web.site import site_of
from bot.web.tiles import code_json
from bot.web.views import board_json
from bot.web.visitors import visitor_of
from bot.wording import hints as wording

routes = web.RouteTableDef()


@routes.post(f"{GAME}/hint")
async def count(request: web.Request) -> web.Response:
    visitor, game_id = await visitor_of(request), game_id_of(request)
    board = await visitor.read(assistance.board_to_hint, game_id)
    limits.take(request, limits.SOLVER)
    await visitor.write(lookup.use_game, game_id)
    try:
        fit = await site_of(request).solver.fit(visitor.actor.id, position_of_board(board))
        fitting, by_board = fit.count, fit.by_board
    except NothingFits:
        fitting, by_board = 0, ()
    return web.json_response(
        {
            "headline": wording.still_fit(fitting, board.rules),
            "boards": wording.left_on_each_board(by_board),
            "caveat": wording.dictionary_caveat(board),
            "offer": wording.best_guess_offer(board),
        }
    )


@routes.post(f"{GAME}/best-guess")
async def best_guess(request: web.Request) -> web.Response:
    visitor, game_id = await visitor_of(request), game_id_of(request)
    board = await visitor.read(assistance.board_to_hint, game_id)
    limits.take(request, limits.SOLVER)
    try:
        advice = await site_of(request).solver.advise(visitor.actor.id, position_of_board(board))
    except NothingFits:
        place, letter = await visitor.write(assistance.reveal_letter, game_id)
        code = None
        sentence = gettext(
            "No word in my dictionary fits, so here is a letter: letter {place} is {letter}.",
            place=place,
            letter=letter,
        )
    else:
        await visitor.write(assistance.mark_assisted, game_id)
        code = code_json(board.rules, advice.suggestions[0].word)
        sentence = wording.best_guess(board, advice.suggestions[0], code["spoken"])
    return web.json_response(
        {
            "code": code,
            "advice": sentence,
            "cost": wording.now_assisted(board),
            "board": board_json(await visitor.read(lookup.view_board, game_id)),
        }
    )
