"""People and their records. Nothing here touches a file or a clock.

The `guests` are who is at the table now. Each recording gives a `Tally`, and the tallies add up to
the `standings`. What people put right afterwards is a list of `edits`, so no recording is ever
rewritten and every edit can be undone. The `Roster` reads the edits to say who is who.
"""
