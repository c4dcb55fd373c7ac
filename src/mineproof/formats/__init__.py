"""Other programs' files, links and replays."""
