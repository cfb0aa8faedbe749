"""The circuit: its source in `boards`, and the KiCad projects that are made from it.

`boards` gives each part its nets and its places on the schematic and the board. `devices` has the
part numbers and footprints, `mechanics` the outlines that the printed parts follow, and `values`
what the sensing model shares. `kicad` writes the schematics, routes, and makes the factory's files.
"""
