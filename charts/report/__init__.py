"""The chart and match pages as worded values. Only what the birth details settle is stated."""
