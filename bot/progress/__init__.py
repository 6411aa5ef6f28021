"""The games that the coach has kept, and the page that shows them.

Start with `history`, which is the stored format. The `keeper` adds each game to it. `page` puts the `replays`, the
`drill` and the `charts` into one file, with scripts that only draw what those have worked out.
"""
