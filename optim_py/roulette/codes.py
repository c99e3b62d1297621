"""Round codes, such as `K7QM-1003CR`: a word that seeds the rounds, and a tag for the table.

Any word is a code, and deals on the table as it is set. A tag sets the table too. It holds the
format's version, four base-32 digits (mode, surface, field) and a check digit. A table that those
cannot spell, such as a typed formula, is tagged with a fingerprint that the joiner's must match.
"""

import re
from random import Random
from typing import NamedTuple
from zlib import crc32

from optim_py.errors import InputError
from optim_py.reading import tidy
from optim_py.roulette.table import Table, read_table

VERSION = "1"
MAX_WORD = 24
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
# Codes store positions in these lists, so only ever add to their ends.
_MODES = ("classic", "spin")
_SURFACES = (
    *("beale", "rosenbrock", "double-well", "noisy-quadratic"),
    *("himmelblau", "saddle", "plateau", "bowl"),
)
_FIELD = (
    *("gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "quickprop"),
    *("rprop-", "rprop+", "irprop-", "irprop+"),
)
_TAGGED = re.compile(r"\w{4} ?1\w{5}|.+- ?1\w{4,6}|.+[- ][1il](?=.*\d)\w{5}")
"""What is plainly meant to have a tag, even if that is mistyped."""
_OTHER, _FIELD_BITS = 15, 15


class Code(NamedTuple):
    """`tag` is the number that the tag's four digits spell, if there is a tag."""

    word: str
    tag: int | None = None

    def seed(self, table: Table) -> int:
        """What the rounds are drawn from. The table counts, so one tells nothing of another.

        Settings do not: a link spells them out, and must deal the same rounds.
        """
        surface, field = table.course.surface, sorted(runner.rule.id for runner in table.runners)
        text = f"{self.word.translate(_LOOK_ALIKES)} {table.mode} {surface.id} {' '.join(field)}"
        return crc32(text.encode())

    @property
    def text(self) -> str:
        """As it is shown."""
        if self.tag is None:
            return self.word
        digits = VERSION + "".join(_DIGITS[self.tag >> shift & 31] for shift in (15, 10, 5, 0))
        return f"{self.word}-{digits}{_check_digit(self.word + digits)}"

    @property
    def scene(self) -> dict[str, str]:
        """The attributes that the tag sets. A blank stands for the default."""
        if self.tag is None:
            return {}
        mode, surface, field = self.tag >> 19, self.tag >> _FIELD_BITS & 15, self.tag & 0x7FFF
        if surface == _OTHER:
            return {"mode": _MODES[mode]}
        if surface >= len(_SURFACES) or field >> len(_FIELD):
            raise InputError(f"The code {self.text} needs a newer version of this game.")
        return dict.fromkeys(("formula", "view", "steps", "noise", "seed"), "") | {
            "mode": _MODES[mode],
            "surface": _SURFACES[surface],
            "optimisers": " ".join(name for bit, name in enumerate(_FIELD) if field >> bit & 1),
        }

    def on(self, table: Table) -> "Code":
        """This word, tagged for `table`."""
        mode, specs = _MODES.index(table.mode) << 19, {runner.spec for runner in table.runners}
        if (surface := table.course.surface.spec) in _SURFACES and specs <= set(_FIELD):
            field = sum(1 << _FIELD.index(spec) for spec in specs)
            spelt = Code(self.word, mode | _SURFACES.index(surface) << _FIELD_BITS | field)
            if len(specs) == len(table.runners) and read_table(spelt.scene).key == table.key:
                return spelt
        return Code(self.word, mode | _OTHER << _FIELD_BITS | crc32(table.key.encode()) & 0x7FFF)


def _check_digit(text: str) -> str:
    return _DIGITS[crc32(text.translate(_LOOK_ALIKES).encode()) % len(_DIGITS)]


def read_code(text: str) -> Code:
    """A code in any letter case, with or without its dash. O counts as 0, and I and L as 1."""
    plain = re.sub(r"[\W_]", "", tidy(text).upper())
    word, tag = plain[:-6], plain[-6:].translate(_LOOK_ALIKES)
    code = Code(word, sum(_DIGITS.find(d) % 32 << 5 * n for n, d in enumerate(tag[4:0:-1])))
    is_shaped = _TAGGED.fullmatch(tidy(text))
    # A plain word may end like a tag by chance, but seldom with a real 1 in the version's place.
    is_meant = is_shaped or plain[-6:-5] == VERSION
    if is_meant and 1 <= len(word) <= MAX_WORD and code.text == f"{word}-{tag}":
        return code
    if is_shaped:
        raise InputError(f"The code “{text.strip()}” has a typing mistake. Check each character.")
    if not 1 <= len(plain) <= MAX_WORD:
        raise InputError(f"A round code has 1 to {MAX_WORD} letters or digits, not {len(plain)}.")
    return Code(plain)


def new_code() -> Code:
    """Four random characters, with no vowel to spell anything and no pair that look alike."""
    return Code("".join(Random().choices("34679CDFGHJKMNPQRTWX", k=4)))
