"""Looking back: lists, replays, figures, exports and the check of a deal."""
