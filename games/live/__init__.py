"""Slapjack and Snap as they are played: in real time, in rooms."""
