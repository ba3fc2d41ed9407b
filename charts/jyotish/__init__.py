"""The arithmetic of Jyotish. Pure: no Django, no clock, and time is always an argument.

Signs, nakshatras and houses count from 1, and counting is inclusive: the 7th from Aries is Libra.
"""
