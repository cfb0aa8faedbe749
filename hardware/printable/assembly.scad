// Where each printed part goes: from the print bed to its place in the totem, a pod or the hub.
include <bought.scad>

function up(z) = moved([0, 0, z]);

places = [
    ["totem-foot", up(0)],
    ["totem-base", up(foot_h)],
    ["totem-skirt", up(0)],
    ["totem-core-lower", up(base_h)],
    ["totem-core-upper", up(base_h + core_split * pitch)],
    ["totem-comb", up(base_h + spigot_h + 1)],
    ["totem-sleeve-lower", up(base_h)],
    ["totem-sleeve-upper", up(stick_top) * turned_over(0)],
    ["totem-cap", up(stick_top) * turned_over(cap_h)],
    ["totem-hood", up(stick_top) * turned_over(hood_h)],
    ["pod-tray", up(0)],
    ["pod-grid", slope * moved(pod_board_at) * turned_over(board_t + grid_h)],
    ["pod-cover", slope * turned_over(top_t)],
    ["hub-tray", up(0)],
    ["hub-cover", turned_over(hub_h + top_t)],
];
function place(name) = places[search([name], places)[0]][1];
