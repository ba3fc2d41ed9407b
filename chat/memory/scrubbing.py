"""Taking phone numbers, e-mail addresses and ID numbers out of text that is to be kept."""

import re

REMOVED = "[removed]"
_PATTERNS = (
    r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,4}",  # e-mail, and UPI addresses
    r"\b[a-z]{5} ?\d{4} ?[a-z]\b",  # PAN
    r"\b[a-z]{2}[- ]?\d{2}[- ]?\d{4}[- ]?\d{7}\b",  # driving licence
    r"\b[a-z]{1,4}\d{6,14}[a-z]?\b",  # passport, voter ID and the like
    # Eight digits or more, as in a phone, Aadhaar, card or account number; but not a date.
    r"(?<![\d/.-])(?!\d{1,2}[-. ]\d{1,2}[-. ](?:18|19|20)\d\d\b|(?:18|19|20)\d\d-(?:\d\d-\d\d|20\d\d)\b)"
    r"\+?\(?\d(?:[ ().-]{0,2}\d){7,}",
)
_PERSONAL = re.compile("|".join(_PATTERNS), re.IGNORECASE)


def scrub(text: str) -> str:
    return _PERSONAL.sub(REMOVED, text)
