"""The judgement as a picture: the card under a reply, and the Year ahead page."""
