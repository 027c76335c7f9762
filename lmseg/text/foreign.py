"""Tokens that are not Arabic words: addresses, numbers, other scripts, emoji and punctuation."""

from functools import cache
from typing import Any

NUMBER = "<num>"
FOREIGN = "<foreign>"
STOP = "<stop>"
PUNCTUATION = "<punct>"
CLASSES = (NUMBER, FOREIGN, STOP, PUNCTUATION)

# Repeats that can fail after a long match are bounded, which keeps scanning linear.
PATTERN = r"""(?V1x)
    (?i:https?://|ftp://|www\.) (?: [^\s<>"«»“”،؛]* [^\s<>"«»“”،؛.,:;!?؟'’)\]}…\p{Cf}] )?
  | [A-Za-z0-9][A-Za-z0-9._%+\-]{0,63} @ [A-Za-z0-9\-]{1,63} (?:\.[A-Za-z0-9\-]{1,63})+
  | [@\#] [\p{L}\p{N}_] [\p{L}\p{M}\p{N}_]*
  | </?[A-Za-z][A-Za-z0-9]{0,15}/?>
  | [0-9]\uFE0F?\u20E3
  | OTHER (?: OTHER | \p{M} | (?<=\d)[.,:/٫٬+\-](?=\d)
                | (?<=\p{L})[.'’&\-\p{Cf}](?=OTHER) | [_\-](?=OTHER) )*+
    (?: (?<=\d)[%٪‰] | (?<=\p{L})(?:\+\+|\#)(?![\p{L}\p{N}]) )?
  | \.+
  | \p{RI}\p{RI}
  | \p{Extended_Pictographic} (?: [\p{M}\p{Emoji_Modifier}\U000E0020-\U000E007F]
                                | \u200D\p{Extended_Pictographic} )*+
  | (?s:.) [\p{M}--\p{Script_Extensions=Arabic}]*+
""".replace("OTHER", r"[\p{N}[\p{L}--\p{Script_Extensions=Arabic}]]")


@cache
def _pattern() -> Any:
    import regex  # late: plain Arabic never needs it

    return regex.compile(PATTERN)


def token_end(text: str, start: int, limit: int) -> int:
    """Where the token that begins at `start` ends, at `limit` or before."""
    end: int = _pattern().match(text, start, limit).end()
    return end


def token_class(token: str) -> str:
    """The language model's stand-in for a token."""
    if token[0].isdigit():
        return NUMBER
    if any(map(str.isalnum, token)):
        return FOREIGN
    return STOP if token[0] in ".!?؟…" else PUNCTUATION
