"""The model of people and their records. Nothing here touches a file or a clock.

`guests` says who is at the table now. Each recording gives a `Tally`, and the tallies add up to the
`standings`. Later corrections are a list of `edits`, so no recording is ever rewritten and every
correction can be undone. The `Roster` applies the edits to say who is who.
"""
