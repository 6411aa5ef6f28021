"""The colours of Google's game, as sRGB. Pairs are for cells whose row + column is even, then odd."""

Rgb = tuple[int, int, int]


def _rgb(code: int) -> Rgb:
    return code >> 16, code >> 8 & 0xFF, code & 0xFF


GRASS = (_rgb(0xAAD751), _rgb(0xA2D149))
DIRT = (_rgb(0xE5C29F), _rgb(0xD7B899))
WATER = (_rgb(0x90CAF9), _rgb(0x83C4F7))
RIM = _rgb(0x87AF3A)
HEADER = _rgb(0x4A752C)  # also the replay button
TOUCH_GROUND = _rgb(0x578A34)  # round the board on phones and tablets
SKY = _rgb(0x4DC1F9)  # the end panel
FLAG_RED = _rgb(0xF23607)
# The digits 1 to 8.
INKS = tuple(map(_rgb, (0x1976D2, 0x388E3C, 0xD32F2F, 0x7B1FA2, 0xFF8F00, 0x0097A7, 0x424242, 0x9E9E9E)))
# An exploded mine is a cell of one of these, with a darker disc.
BLASTS = tuple(map(_rgb, (0xF4C20D, 0xDB3236, 0x4885ED, 0xED44B5, 0xB648F2, 0x48E6F1, 0xF4840D, 0x008744)))

DISC_SHADE = 0.65  # a mine's disc, as a share of its cell's brightness
FLASH_WHITE = 0.85  # how far toward white a mine's cell starts; it reaches its colour in 0.6 s
HOVER_WHITE = 0.25  # how far the ground under the pointer is mixed toward white
PANEL_SHADE = 0.3  # the board behind the end panel, as a share of its brightness

# How much light each sRGB level stands for.
LIGHT = tuple(n / 255 / 12.92 if n <= 10 else ((n / 255 + 0.055) / 1.055) ** 2.4 for n in range(256))
# From sRGB's primaries to Display P3's, in such light, for blue, green and red.
TO_P3 = ((0.9105, 0.0724, 0.0171), (0, 0.9668, 0.0332), (0, 0.1775, 0.8225))
