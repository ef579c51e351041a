"""Readers that turn a pasted stat line or a spreadsheet into stat sheets. They raise nothing but `Refusal`."""
