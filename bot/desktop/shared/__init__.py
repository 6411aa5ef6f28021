"""What the platforms have in common. `platform` says what each provides; the rest are parts that they build on."""
