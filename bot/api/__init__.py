"""The library's face, which `bot` exports and the commands are built on."""
