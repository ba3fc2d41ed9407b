"""Taking phone numbers, e-mail addresses and ID numbers out of text that is to be kept."""

import re
import unicodedata

REMOVED = "[removed]"
_YEAR = r"(?:18|19|20)\d\d"
# Matched first and put back, since they have as many digits as a phone number.
_DATE = (
    rf"(?<!\d)(?:[0-3]?\d(?P<gap>[-./ ])[01]?\d(?P=gap){_YEAR}|{_YEAR}-[01]\d-[0-3]\d"
    rf"|{_YEAR} ?- ?{_YEAR})(?!\d|(?:[-. ]?\d){{3}})"
)
_GAP = r"[ .\u2010-\u2015-]{0,3}"
_PATTERNS = (
    r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,4}",  # e-mail, and UPI addresses
    r"[\w.+-]{1,64} ?@ ?[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}",
    r"\b[\w.+-]{1,64} [(\[]?at(?: the rate)?[)\]]? \w{1,63}(?: [(\[]?dot[)\]]? \w{2,9}){1,3}",
    r"\b[\w.+-]{1,64} at(?: the rate)? (?:gmail|yahoo|outlook|hotmail|rediffmail)\.[a-z.]{1,5}\w",
    r"\b[a-z]{5} ?\d{4} ?[a-z]\b(?<! [ai])",  # PAN, but not "since 2019 I"
    r"\b[a-z]{2}[- ]?\d{2}[- ]?\d{4}[- ]?\d{7}\b",  # driving licence
    r"\b[a-z]{1,4}\d{6,14}[a-z]?\b|\b[b-hj-z] \d{7}\b",  # passport, voter ID and the like
    # Eight digits or more, as in a phone, Aadhaar, card or account number.
    rf"(?:\+?\d{{1,3}}{_GAP})?\(\+?\d{{1,5}}\)(?:{_GAP}\d){{6,}}",  # with a code in brackets
    rf"\+?\d(?:{_GAP}\d){{7,}}",
)
_PERSONAL = re.compile("|".join([f"(?P<date>{_DATE})", *_PATTERNS]), re.IGNORECASE)


def scrub(text: str) -> str:
    """One line. A number copied from a contacts app comes with invisible marks, so those go too."""
    plain = unicodedata.normalize("NFKC", " ".join(text.split()))
    visible = "".join(c for c in plain if unicodedata.category(c) not in ("Cf", "Cc", "Cs"))
    return _PERSONAL.sub(lambda found: found["date"] or REMOVED, visible)
