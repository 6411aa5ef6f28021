"""The functions and results that `bot` exports. The commands are built on them."""
