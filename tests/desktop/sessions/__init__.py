"""Private, headless desktops. `session` has what they share, and `.ci/desktop` runs a command in any of them."""
