"""Makes the fonts in this folder from Debian's fonts-vollkorn and fonts-nanum-extra.

    pip install fonttools uharfbuzz
    python3 assets/fonts/subset.py /usr/share/fonts/truetype

The game does no shaping, so figure styles, small capitals and kerning are baked in here.
"""

import io
import sys
import zlib
from pathlib import Path

import uharfbuzz
from fontTools import subset
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

# Lining figures of one width keep a changing number still.
FIGURES = {"lnum": True, "tnum": True}
EUROPEAN = [*range(0x20, 0x180), *range(0x370, 0x460), *range(0x2010, 0x2300)]
KERNED = [chr(code) for code in range(0x21, 0x7F) if not chr(code).isdigit()]
# In thousandths of an em. A book's narrower space runs words together on a screen.
SPACE = 260
HANGUL = [*range(0x3131, 0x3164), *range(0xAC00, 0xD7A4)]


def shaper(path, features):
    """Returns a function from text to its glyphs' numbers and advances."""
    font = uharfbuzz.Font(uharfbuzz.Face(path.read_bytes()))

    def shape(text):
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer, {"liga": False, "calt": False, "rlig": False, **features})
        glyphs = zip(buffer.glyph_infos, buffer.glyph_positions)
        return [(info.codepoint, position.x_advance) for info, position in glyphs]

    return shape


def european(path, features):
    font, shape = TTFont(path, recalcTimestamp=False), shaper(path, features)
    characters, shape_figure = font.getBestCmap(), shaper(path, FIGURES)
    font["hmtx"]["space"] = (SPACE, 0)
    for code in filter(lambda code: code in characters and chr(code).isalnum(), EUROPEAN):
        if len(glyphs := (shape_figure if chr(code).isdigit() else shape)(chr(code))) == 1:
            characters[code] = font.getGlyphName(glyphs[0][0])
    for table in font["cmap"].tables:
        table.cmap = {code: characters.get(code, name) for code, name in table.cmap.items()}

    pairs = KernTable_format_0()
    pairs.coverage, pairs.kernTable = 1, {}
    for text in (left + right for left in KERNED for right in KERNED):
        names = tuple(characters[ord(character)] for character in text)
        widths = sum(font["hmtx"][name][0] for name in names)
        if kerning := sum(advance for _, advance in shape(text)) - widths:
            pairs.kernTable[names] = kerning
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [pairs]
    return font


def save(font, codes, family):
    """Writes a subset under a name of its own, as the licence asks of a changed font."""
    options = subset.Options(hinting=False, legacy_kern=True, name_IDs=[0, 13, 14])
    options.drop_tables += ["GDEF", "GPOS", "GSUB", "FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=codes)
    subsetter.subset(font)
    for number, name in [(1, family), (2, "Regular"), (4, family), (6, family.replace(" ", "-"))]:
        font["name"].setName(name, number, 3, 1, 0x409)
    font.save(plain := io.BytesIO())
    path = Path(__file__).with_name(family.split()[1].lower() + ".ttf.zlib")
    path.write_bytes(zlib.compress(plain.getvalue(), 9))


source = Path(sys.argv[1])
save(european(source / "vollkorn/Vollkorn-SemiBold.ttf", {}), EUROPEAN, "Cub3d Text")
small_capitals = european(source / "vollkorn/Vollkorn-Bold.ttf", {"smcp": True})
save(small_capitals, EUROPEAN, "Cub3d Title")
hangul = TTFont(source / "nanum/NanumMyeongjoExtraBold.ttf", recalcTimestamp=False)
save(hangul, HANGUL, "Cub3d Hangul")
