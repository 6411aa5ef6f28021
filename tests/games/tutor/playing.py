"""Works the page as a player would."""

# After H1 the 1s at B1 and B2 prove A3 safe, but only by subtraction:
#
#     1 2 3 4 5 6 7 8
#   A * . . * . . * .
#   B 1 1 1 1 1 1 . *     (and four more mines down column 8)
MINES = ["A1", "A4", "A7", "B8", "C8", "D8", "E8", "F8"]

# Of these selectors, those whose first element is not wholly on the screen, or is covered.
OUT_OF_SIGHT = """selectors => selectors.filter(selector => {
  const part = document.querySelector(selector);
  const {left, top, right, bottom} = part.getBoundingClientRect();
  const corners = [[left + 2, top + 2], [right - 2, bottom - 2]];
  return !corners.every(corner => part.contains(document.elementFromPoint(...corner)));
})"""


def index(name):
    return "ABCDEFGH".index(name[0]) * 8 + int(name[1]) - 1


def cell(page, name):
    return page.get_by_role("gridcell").nth(index(name))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def status(page):
    return page.get_by_role("status").inner_text()


def reasons(page):
    return page.locator("#reasons").inner_text()


def counts(page):
    return {name: int(value) for name, value in map(str.splitlines, page.locator(".counts div").all_inner_texts())}


def names(page, selector):
    return page.locator(f"#board {selector}").evaluate_all("found => found.map(cell => cell.ariaLabel.slice(0, 2))")


def showing(page, face):
    return names(page, f"[data-face={face}]")


def load_dice(page, first, mines=MINES):
    """Make a first click on `first` deal these mines."""
    allowed = [other for other in range(64) if other != index(first)]
    page.evaluate("rolls => loaded.push(...rolls)", [(allowed.index(index(mine)) + 0.5) / 63 for mine in mines])


def start(page, first="H1", mines=MINES):
    load_dice(page, first, mines)
    cell(page, first).click()


def flag(page, *cells):
    for name in cells:
        cell(page, name).click(button="right")
