"""Paints a screen as a terminal would. Blocks and braille are drawn as shapes, so that they meet at the cell's edge."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

WIDTH, HEIGHT, BASELINE = 12, 24, 18
MARGIN = 12
OVERHANG = 6  # stacked Vietnamese accents rise above their cell
OVERSAMPLING = 4


def paint(strips, base):
    """`base` is the style of a blank cell."""
    size = (strips[0].cell_length * WIDTH + 2 * MARGIN, len(strips) * HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, _colors(base)[1])
    cells = [cell for y, strip in enumerate(strips) for cell in _cells(strip, MARGIN + y * HEIGHT, base)]
    for x, y, glyph, style in cells:
        image.paste(_colors(style)[1], (x, y, x + WIDTH * cell_len(glyph), y + HEIGHT))
    for x, y, glyph, style in cells:
        if glyph != " ":
            image.paste(_colors(style)[0], (x, y - OVERHANG), _mask(glyph, bool(style.bold)))
    return image


def captioned(image, caption):
    """With a line of text in a bar below it."""
    sheet = Image.new("RGB", (image.width, image.height + 2 * HEIGHT + MARGIN), "#e8ecf1")
    sheet.paste(image)
    middle = (image.width // 2, (image.height + sheet.height) // 2)
    ImageDraw.Draw(sheet).text(middle, caption, fill="#10151c", font=_loaded("DejaVuSans.ttf", 26), anchor="mm")
    return sheet


def side_by_side(images):
    """Two to a row."""
    if len(images) == 1:
        return images[0]
    width, height = images[0].width + MARGIN, images[0].height + MARGIN
    sheet = Image.new("RGBA", (2 * width - MARGIN, (len(images) + 1) // 2 * height - MARGIN))
    for number, image in enumerate(images):
        sheet.paste(image, (number % 2 * width, number // 2 * height))
    return sheet


def _cells(strip, y, base):
    x = MARGIN
    for segment in strip:
        for glyph in segment.text:
            yield x, y, glyph, base + segment.style
            x += WIDTH * cell_len(glyph)


def _colors(style):
    pair = tuple(style.color.get_truecolor()), tuple(style.bgcolor.get_truecolor())
    return pair[::-1] if style.reverse else pair


@cache
def _mask(glyph, bold):
    size = (WIDTH * max(1, cell_len(glyph)), HEIGHT)
    mask = Image.new("L", (size[0] + OVERHANG, HEIGHT + OVERHANG))
    if shape := _shape(glyph, bold):
        mask.paste(shape.resize(size, Image.Resampling.BOX), (0, OVERHANG))
    else:
        ImageDraw.Draw(mask).text((0, OVERHANG + BASELINE), glyph, fill=255, font=_font(glyph, bold), anchor="ls")
    return mask


def _shape(glyph, bold):
    width, height = WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING
    shape = Image.new("L", (width, height))
    pen = ImageDraw.Draw(shape)
    if "▁" <= glyph <= "█":
        pen.rectangle((0, height - height * (ord(glyph) - ord("▀")) // 8, width, height), 255)
    elif glyph == "■":
        pen.rounded_rectangle((4, height * 0.27, width - 5, height * 0.77), 5, 255)
    elif "⠀" <= glyph <= "⣿":
        for row, bits in enumerate(((0, 3), (1, 4), (2, 5), (6, 7))):
            for column, bit in enumerate(bits):
                if ord(glyph) >> bit & 1:
                    pen.circle((width * (column + 0.5) / 2, height * (row + 0.5) / 4), 6, 255)
    elif glyph in _ARMS:
        _box(pen, glyph, width, height, 10 if bold or glyph == "┃" else 4)
    else:
        return None
    return shape


_ARMS = {
    **{"─": "lr", "│": "ud", "┃": "ud", "├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru", "┼": "lrud", "└": "ur"},
    **{"╴": "l", "╵": "u", "╶": "r", "╷": "d", "╭": "rd", "╮": "ld", "╯": "lu", "╰": "ru"},
}


def _box(pen, glyph, width, height, stroke):
    left, top = (width - stroke) // 2 + 2, (height - stroke) // 2 + 2
    right, bottom, arms = left + stroke - 1, top + stroke - 1, _ARMS[glyph]
    if glyph in "╭╮╯╰":
        xs = (left, 3 * width) if "r" in arms else (-2 * width, right)
        ys = (top, 3 * height) if "d" in arms else (-2 * height, bottom)
        pen.rounded_rectangle((xs[0], ys[0], xs[1], ys[1]), width // 2, outline=255, width=stroke)
        return
    for arm in arms:
        ends = (0 if arm == "l" else left, 0 if arm == "u" else top)
        pen.rectangle((*ends, width if arm == "r" else right, height if arm == "d" else bottom), 255)


def _font(glyph, bold):
    if cell_len(glyph) == 2:
        return _loaded("wqy-microhei.ttc", 21)
    mono = _loaded("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 20)
    missing = "Ạ" <= glyph <= "ỹ" or bytes(mono.getmask(glyph)) == bytes(mono.getmask("\uffff"))
    return _loaded("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf", 18) if missing else mono


@cache
def _loaded(name, size):
    return ImageFont.truetype(name, size)
