"""The forms that make and change a saved birth."""
