"""Which code page some words are in, where the library can be sure."""

from collections.abc import Sequence

# A few words never earn much confidence, so a reading is judged by its lead over the other readings.
_LEAD_OVER_USUAL, _LEAD_OVER_ALL = 2, 4


def likely_encoding(words: bytes, among: Sequence[str], usual: str | None = None) -> tuple[str | None, float]:
    """The encoding (None if it is not text), and the confidence in it: 0 if another reading fits as well."""
    import chardet  # here, so that pages without an upload do not wait for it

    guesses = chardet.detect_all(
        words, ignore_threshold=True, include_encodings=among, max_bytes=len(words) + 1
    )
    encoding, confidence = guesses[0]["encoding"], guesses[0]["confidence"]
    readings = {words.decode(g["encoding"] or "ascii", "replace"): g["confidence"] for g in guesses[::-1]}
    if (
        encoding
        and usual
        and _LEAD_OVER_USUAL * readings.get(words.decode(usual, "replace"), -1) >= confidence
    ):
        return usual, 1
    has_rival = sum(_LEAD_OVER_ALL * other >= confidence for other in readings.values()) > 1
    return encoding, 0 if has_rival else confidence
