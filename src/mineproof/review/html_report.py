"""A review as one HTML page that runs no script and loads nothing."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files

from mineproof.core.grid import cell_name
from mineproof.core.svg import board_svg
from mineproof.core.text import counted, plain
from mineproof.review import table
from mineproof.review.findings import Moment, MomentKind, ReviewedMove
from mineproof.review.framing import windows
from mineproof.review.notes import flag_notes, key_steps, pause_notes
from mineproof.review.result import Review
from mineproof.review.timeline import MARKS, timeline_svg
from mineproof.review.verdict import Verdict
from mineproof.review.wording import risk, seconds
from mineproof.solver.proofs import Step

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_TILES = ("3BV", "3BV/s", "IOE", "ZiNi", "Clicks", "Luck")


def html_report(games: Sequence[tuple[str, Review]]) -> str:
    """The page for reviews and their names. Several get a table with totals first."""
    articles = [_game(name, review, f"game{n}") for n, (name, review) in enumerate(games, 1)]
    if len(games) == 1:
        title, top = f"Review of {games[0][0]}", ""
    else:
        title = f"Review of {counted(len(games), 'game')}"
        top = f"<h1>{title}</h1>{_overview(games)}"
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{_text(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{top}{''.join(articles)}</main>\n"
        "<footer>Made by mineproof. A cell is (row, column), counted from 1.</footer>\n"
        "</body>\n</html>\n"
    )


def _text(text: str) -> str:
    return escape(plain(text))


def _overview(games: Sequence[tuple[str, Review]]) -> str:
    rows = [table.Row.of(name, review) for name, review in games]
    body = []
    for number, row in enumerate(rows, 1):
        name, *others = map(_text, row.cells())
        body.append(_row([f'<a href="#game{number}">{name}</a>', *others]))
    return _table("games", table.HEADINGS, body, _row(table.totals(rows)))


def _table(kind: str, headings: Iterable[str], rows: Iterable[str], foot: str = "") -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    return (
        f'<div class="wide"><table class="{kind}"><thead><tr>{head}</tr></thead>\n'
        f"<tbody>{''.join(rows)}</tbody>{foot and f'<tfoot>{foot}</tfoot>'}</table></div>\n"
    )


def _row(cells: Iterable[str], attributes: str = "") -> str:
    return f"<tr{attributes}>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"


def _game(name: str, review: Review, anchor: str) -> str:
    facts = review.facts()
    about = " · ".join(filter(None, (name, facts.get("Player"), facts["Board"])))
    move_anchor = f"{anchor}-move"
    guesses = [move for move in review.moves if move.verdict in MARKS]
    notes = sorted([*flag_notes(review), *pause_notes(review)], key=lambda note: note.time_ms)
    parts = [
        f'<article id="{anchor}"><p class="about">{_text(about)}</p><h1>{review.headline}</h1>',
        f'<dl class="tiles">{"".join(_tile(label, facts[label]) for label in _TILES)}</dl>',
        f"<p>{_text(facts['Note'])}</p>" if "Note" in facts else "",
        f'<h2>Timeline</h2><div class="wide">{timeline_svg(review, move_anchor)}</div>',
        _legend(review),
    ]
    if review.moments:
        parts += ["<h2>Moments that mattered</h2>", *map(_moment, review.moments)]
    if guesses:
        rows = (_guess_row(move, move_anchor) for move in guesses)
        parts += ["<h2>Every risk</h2>", _table("notes", ("Time", "Verdict", "Why"), rows)]
    if notes:
        rows = (
            _row([seconds(note.time_ms), note.title, _text(note.text) + _folded_proof(note.steps)])
            for note in notes
        )
        parts += ["<h2>Pauses and wrong flags</h2>", _table("notes", ("Time", "What", "Why"), rows)]
    return "\n".join([*parts, _all_moves(review), "</article>\n"])


def _tile(label: str, fact: str) -> str:
    value, _, detail = fact.removesuffix(")").partition(" (")
    return f"<div><dt>{label}</dt><dd>{_text(value)}<small>{_text(detail)}</small></dd></div>"


def _badge(verdict: Verdict, label: str = "") -> str:
    shape = MARKS.get(verdict)
    mark = (
        f'<svg viewBox="-9 -9 18 18" aria-hidden="true"><path class="mark" d="M0 0{shape}"/></svg>'
    )
    return f'<span class="badge {verdict}">{mark if shape else ""}{label or verdict}</span>'


def _legend(review: Review) -> str:
    keys = ['<span class="badge"><i class="line"></i>board cleared</span>']
    keys += ['<span class="badge"><i class="band"></i>long pause</span>'] if review.pauses else []
    guessed = [verdict for verdict in MARKS if review.verdicts[verdict]]
    keys += [_badge(verdict, f"{review.verdicts[verdict]} {verdict}") for verdict in guessed]
    keys += ["<span>A guess stands as high as its risk.</span>"] if guessed else []
    return f'<p class="legend">{"".join(keys)}</p>'


def _moment(moment: Moment) -> str:
    framed = moment.cells or moment.clues
    safe, mines, chances = set(moment.safe), set(moment.mines), None
    if moment.probabilities:
        # Only what was in doubt gets a percentage, and a flag on a proven mine stays a flag.
        grid, odds = moment.position.grid, moment.probabilities
        chances = [None if chance in (0, 1) else chance for chance in odds]
        safe = {grid.cell(at) for at, chance in enumerate(odds) if chance == 0}
        mines = {grid.cell(at) for at, chance in enumerate(odds) if chance == 1}
        mines -= set(moment.position.flags)
    pictures = "".join(
        board_svg(
            moment.position,
            chances,
            safe=safe,
            mines=mines,
            marked=framed,
            exploded=moment.exploded,
            window=window,
            title=f"The board at {seconds(moment.time_ms)}",
        )
        for window in windows(moment)
    )
    framed_is = {
        MomentKind.MOVE: "the move",
        MomentKind.WRONG_FLAG: "the flag",
        MomentKind.PAUSE: "the clues of the proof",
    }[moment.kind]
    keys = [f"Framed: {framed_is}."] if framed else []
    keys += ["Ticks and pale mines mark proven cells."] if safe or mines else []
    keys += ["Percentages are chances of a mine."] if moment.probabilities else []
    return (
        f'<section class="moment"><figure>{pictures}<figcaption>{" ".join(keys)}</figcaption>'
        f'</figure><div><p class="about">{seconds(moment.time_ms)}</p><h3>{moment.title}</h3>'
        f"<p>{_text(moment.text)}</p>{_proof(moment.steps)}</div></section>"
    )


def _proof(steps: Sequence[Step]) -> str:
    shown = key_steps(steps)
    return _numbered(shown) + (_folded_proof(steps) if len(shown) < len(steps) else "")


def _numbered(steps: Mapping[int, Step]) -> str:
    items = "".join(
        f'<li value="{number}">{"<br>".join(map(_text, step.lines))}</li>'
        for number, step in steps.items()
    )
    return items and f"<ol>{items}</ol>"


def _folded_proof(steps: Sequence[Step]) -> str:
    summary = f"<summary>The proof, in {counted(len(steps), 'step')}</summary>"
    return f"<details>{summary}{_numbered(dict(enumerate(steps, 1)))}</details>" if steps else ""


def _guess_row(move: ReviewedMove, anchor: str) -> str:
    why = (
        _text(move.text) + (" It hit a mine." if move.exploded else "") + _folded_proof(move.steps)
    )
    return _row([seconds(move.time_ms), _badge(move.verdict), why], f' id="{anchor}{move.played}"')


def _all_moves(review: Review) -> str:
    rows = (
        _row(
            [
                seconds(move.time_ms),
                f"{move.action} {cell_name(move.cell)}",
                _badge(move.verdict),
                *map(risk, (move.risk, move.best_risk)),
            ]
        )
        for move in review.moves
    )
    headings = ("Time", "Move", "Verdict", "Risk", "Least risk")
    summary = f"<summary>Every move: {review.facts()['Moves']}</summary>"
    return f'<details class="all">{summary}{_table("moves", headings, rows)}</details>'
