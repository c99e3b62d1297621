"""The grammar of formulas. Reading one builds its graph, slopes included."""

import math

from optim_py.errors import InputError
from optim_py.formula.dual import ARGUMENTS, FUNCTIONS, Dual
from optim_py.formula.graph import Graph, Node, X, Y
from optim_py.formula.tokens import Token, mistake

MAX_DEPTH = 100
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_BRACKETS = ("(", "[", "{")


def _at(token: Token, cause: str) -> InputError:
    return mistake(cause, token.start, token.end)


class Parser:
    """Recursive descent: a sum of products of factors, each an atom with a sign and a power."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.index, self.graph = tokens, 0, Graph()
        self.open: list[Token] = []
        """What opened each level of nesting that is being read."""

    @property
    def next(self) -> Token:
        """The token about to be read."""
        return self.tokens[self.index]

    def take(self) -> Token:
        """Read one token."""
        self.index += 1
        return self.tokens[self.index - 1]

    def formula(self) -> Dual:
        """The whole text."""
        if len(self.tokens) == 1:
            raise _at(self.next, "The formula is empty.")
        result = self.sum()
        if self.next.kind != "end":
            raise self.unexpected()
        return result

    def checked(self, result: Dual, first: Token) -> Dual:
        """`result`, unless what was read from `first` on is a constant that is not a number."""
        if isinstance(result.value, Node) or math.isfinite(result.value):
            return result
        cause = "undefined" if math.isnan(result.value) else "infinite, or too large to hold"
        raise mistake(f"This part is {cause}.", first.start, self.tokens[self.index - 1].end)

    def enter(self, opener: Token) -> None:
        """Go one level deeper."""
        if len(self.open) == MAX_DEPTH:
            raise _at(opener, f"The formula is nested more than {MAX_DEPTH} levels deep.")
        self.open.append(opener)

    def between_digits(self, comma: int) -> bool:
        """Whether the token at this index has a number hard against it on both sides."""
        before, token, after = self.tokens[comma - 1 : comma + 2]
        touching = before.end == token.start and token.end == after.start
        return touching and before.kind == after.kind == "number"

    def stray_comma(self, comma: int, otherwise: str) -> InputError:
        """The error for the comma at this index."""
        if self.between_digits(comma):
            before, _, after = self.tokens[comma - 1 : comma + 2]
            otherwise = f"This looks like a decimal comma. Write {before.text}.{after.text}"
            otherwise += f" or {before.text}{after.text}." if len(after.text) == 3 else "."
        return _at(self.tokens[comma], otherwise)

    def unexpected(self) -> InputError:
        """Why the next token cannot follow a complete sum."""
        if self.next.text == ",":
            return self.stray_comma(self.index, "A comma belongs between a function's arguments.")
        if not self.open:
            return _at(self.next, f"This “{self.next.text}” closes no bracket.")
        opener = next(token for token in reversed(self.open) if token.text in _CLOSERS)
        missing = f"This “{opener.text}” is missing its closing bracket “{_CLOSERS[opener.text]}”."
        return _at(opener, missing)

    def sum(self) -> Dual:
        """Products joined by + and −."""
        first, result = self.next, self.product()
        while self.next.text in ("+", "-"):
            result = result + self.product() if self.take().text == "+" else result - self.product()
        return self.checked(result, first)

    def factor_follows(self) -> bool:
        """Whether a factor comes next with no sign of multiplication, as in 2x."""
        token = self.next
        if token.kind == "number":
            before = self.tokens[self.index - 1]
            if token.text.startswith(".") and before.kind == "number":
                raise _at(token, "This number has two decimal points.")
            raise _at(token, f"An operator is missing before {token.text}, such as * or ^.")
        if token.text == "|":
            return [opener.text for opener in self.open if opener.text in _CLOSERS][-1:] != ["|"]
        return token.kind not in ("symbol", "end") or token.text in (*_BRACKETS, "\\frac")

    def product(self) -> Dual:
        """Factors joined by *, / or nothing, from left to right."""
        first, result = self.next, self.factor()
        while True:
            if self.next.text == "/":
                slash = self.index
                self.take()
                divisor = self.factor()
                if divisor.value == 0.0:
                    raise _at(self.tokens[slash], "This divides by zero.")
                result /= divisor
                self.refuse_open_divisor(slash)
            elif self.next.text == "*" or self.factor_follows():
                self.index += self.next.text == "*"
                result *= self.factor()
            else:
                return self.checked(result, first)

    def refuse_open_divisor(self, slash: int) -> None:
        """Readers disagree about 1/xy and 1/2π, though not about 1/2x², which is half of x²."""
        earlier, numerator, last = (self.tokens[i] for i in (slash - 2, slash - 1, self.index - 1))
        touching = last.end == self.next.start and last.kind != "symbol"
        is_fraction = numerator.kind == last.kind == "number" and self.index == slash + 2
        is_clear = is_fraction and earlier.text != "^" and self.next.value != math.pi
        if touching and not is_clear and self.factor_follows():
            cause = "It is unclear how much this divides by. Write a/(bc) or (a/b)c."
            raise _at(self.tokens[slash], cause)

    def factor(self, *, is_exponent: bool = False) -> Dual:
        """An atom with its signs and its power. −x² is −(x²), and 2^3^2 is 2^(3^2)."""
        negative = False
        while self.next.text in ("+", "-"):
            negative ^= self.take().text == "-"
        first, result = self.next, self.atom()
        if self.next.text == "^":
            caret = self.take()
            if is_exponent:
                self.enter(caret)
            result **= self.factor(is_exponent=True)
            if is_exponent:
                self.open.pop()
        return self.checked(-result if negative else result, first)

    def atom(self) -> Dual:
        """A number, a name, a call, or a sum in brackets."""
        token = self.take()
        if token.kind in ("number", "constant"):
            return self.checked(Dual(self.graph, token.value), token)
        if token.kind == "variable":
            return Dual(self.graph, Y if token.value else X, (1.0 - token.value, 0.0 + token.value))
        if token.kind == "function":
            return self.call(token)
        if token.text == "\\frac":
            self.enter(token)
            result = self.atom() / self.atom()
            self.open.pop()
            return result
        if token.text in _CLOSERS:
            [inner], _ = self.group(token, commas=False)
            return FUNCTIONS["abs"](inner) if token.text == "|" else inner
        if token.kind == "end":
            last = self.tokens[self.index - 2]
            raise _at(last, f"Something is missing after “{last.text}”.")
        raise _at(token, f"A number or a name is missing before “{token.text}”.")

    def group(self, opener: Token, *, commas: bool) -> tuple[list[Dual], list[int]]:
        """The sums up to the closing bracket, and the index of each comma between them."""
        self.enter(opener)
        sums, separators = [self.sum()], []
        while commas and self.next.text == ",":
            separators.append(self.index)
            self.take()
            sums.append(self.sum())
        if self.next.text != _CLOSERS[opener.text]:
            raise self.unexpected()
        self.take()
        self.open.pop()
        return sums, separators

    def call(self, name: Token) -> Dual:
        """sin(x), sin 2x or sin²(x)."""
        power = None
        if self.next.text == "^":
            self.enter(caret := self.take())
            power = None if self.next.text == "-" else self.atom()
            if power is None or isinstance(power.value, Node) or power.value < 0:
                raise _at(caret, f"Put this power after {name.text}(…). For an inverse, use asin.")
            self.open.pop()
        if self.next.text in _BRACKETS:
            arguments, commas = self.group(self.take(), commas=True)
        else:
            self.enter(name)
            arguments, commas = [self.factor()], []
            while name.text != "sqrt" and self.next.kind in ("variable", "constant"):
                arguments[0] *= self.factor()
            self.open.pop()
        self.count_arguments(name, arguments, commas)
        result = self.checked(FUNCTIONS[name.text](*arguments), name)
        return result if power is None else result**power

    def count_arguments(self, name: Token, arguments: list[Dual], commas: list[int]) -> None:
        """Refuse too many or too few, which a decimal comma often explains."""
        wanted = ARGUMENTS.get(name.text, 1)
        count = {1: "one argument", 2: "two arguments", None: "two or more arguments"}[wanted]
        cause = f"{name.text} takes {count}."
        if len(arguments) < (wanted or 2):
            raise _at(name, cause)
        if len(arguments) > (wanted or 2):
            for argument, comma in zip(arguments, commas, strict=False):
                if self.between_digits(comma) and (wanted or not isinstance(argument.value, Node)):
                    raise self.stray_comma(comma, cause)
            if wanted:
                raise _at(self.tokens[commas[wanted - 1]], cause)
