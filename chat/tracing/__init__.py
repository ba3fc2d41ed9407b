"""What a turn leaves for the operator: its trace, flags and a line of the audit log."""
