// The pictures in the docs, made from the STLs.
include <assembly.scad>

picture = "table";
camera_turn = [0, 0, 0];

wood = "#c98f4e"; pale = "#f2efe6"; dark = "#3b4048"; tape_color = "#e07b39";
inks = ["#ff8a00", "#19b34b", "#9b4dff", "#ffd400"];

module printed(name, tint) color(tint) multmatrix(place(name)) import(str("stl/", name, ".stl"), convexity = 6);
module caption(words, size = 6) color("black") rotate(camera_turn)
    linear_extrude(0.1) text(words, size, "DejaVu Sans", valign = "center", $fn = 12);
module cable(points, d, tint) color(tint) for (i = [1 : len(points) - 1])
    hull() for (p = [points[i - 1], points[i]]) translate(p) sphere(d = d, $fn = 8);
function polar(r, a, z) = [r * cos(a), r * sin(a), z];

module totem_inside() {
    for (name = ["base", "core-lower", "core-upper", "cap"]) printed(str("totem-", name), dark);
    color(tape_color) for (ring = [0 : rings - 1]) render() copper(ring);
}
module totem_outside() {
    for (name = ["skirt", "hood"]) printed(str("totem-", name), "#8a4b22");
    for (name = ["sleeve-lower", "sleeve-upper"]) printed(str("totem-", name), wood);
}

// A made-up pattern, to show where the card appears.
module lit(seat) multmatrix(slope) translate([0, pod_board_at.y]) color(inks[seat % 4]) for (i = [-3.5 : 3.5]) {
    if (i < seat % 5 - 1) slab(stick_at + [i * led_pitch, 0], [7, 7], top_t, 0.2);
    for (j = [-3.5 : 3.5])
        if ([abs(i) + abs(j) == 4, max(abs(i), abs(j)) == 2.5, abs(i) == abs(j)][seat % 3])
            slab(panel_at + led_pitch * [i, j], [7, 7], top_t, 0.2);
}

module hub_cover_outside() {
    printed("hub-cover", pale);
    color("black") translate([0, 0, hub_h + top_t]) linear_extrude(0.1) hub_labels();
    color("#ffd400") table_button();
    color("#19b3e6") translate([0, 0, 1]) led_ring();
}

module table() {
    color("#5d7f66") translate([0, 0, -20]) cylinder(r = 500, h = 20, $fn = 120);
    union() { totem_outside(); printed("totem-base", dark); }
    for (seat = [1 : 8]) rotate(180 - 40 * seat) {
        translate([-45, -440, 0]) {
            printed("pod-tray", dark); printed("pod-cover", pale); lit(seat);
            color("#d23c32") pod_button();
        }
        translate([58, -405, 0]) rotate(180) plate();
        color("white") translate([-35, -235, 0]) rotate(40 * seat - 180) linear_extrude(0.3)
            text(str(seat), 24, valign = "center", font = "DejaVu Sans", halign = "center");
        // From the pod's side to the bundle round the rim.
        cable([[-80, -395, 24], [-104, -398, 20], [-112, -430, 3], [-108, -470, 3]], 5.6, "#2d5fa8");
    }
    for (arc = [[95, 261], [-83, 85]])
        cable([for (a = [arc[0] : 4 : arc[1]]) polar(483, a, 3)], 8, "#2d5fa8");
    translate([-13, 385, 0]) {
        printed("hub-tray", dark); hub_cover_outside();
        for (x = [-27, 45]) cable([[x, 60, 16], [x, 85, 14], [x < 0 ? -30 : 55, 96, 3]], 8, "#2d5fa8");
    }
    cable([[0, 34, 10], [0, 70, 5], [-45, 130, 3], [30, 180, 3], [-20, 225, 3], [-64, 255, 3],
        [-64, 300, 12], [-64, 324, 16]], 5.6, "#e8e8e8");
    color("#d23c32") translate([-64, 255, 4]) cube([22, 14, 8], center = true);
}

module callout(x, z, words) translate([x, 0, z]) caption(words);

// Left: the parts, apart. Middle: with copper on. Right: finished.
module totem() {
    turn = 115;
    layers = [
        ["foot", 0, 0, "foot"], ["base", 62, 80, "base"], ["comb", 76, 130, "comb"],
        ["core-lower", 98, 188, "lower core"], ["comb", 198, 252, "comb"],
        ["core-upper", 130, 310, "upper core"], ["cap", 150, 381, "cap"]];
    for (layer = layers) {
        translate([0, 0, layer[1]]) rotate(turn) printed(str("totem-", layer[0]), "#7d8794");
        callout(45, layer[2] + 4, layer[3]);
    }
    translate([0, 0, 24]) rotate(turn) totem_electronics(false);
    callout(45, 43, "board, Pico down");
    translate([170, 0, 0]) {
        rotate(turn) { totem_inside(); printed("totem-foot", dark); }
        for (ring = [0 : rings - 1]) translate([22, 0, base_h + (ring + 0.5) * pitch])
            caption(str("ring ", ring), 4.5);
    }
    translate([290, 0, 0]) for (layer = [
        ["skirt", 0, 20, "#8a4b22", "skirt"], ["sleeve-lower", 16, 98, wood, "lower sleeve"],
        ["sleeve-upper", 32, 204, wood, "upper sleeve"], ["hood", 48, 280, "#8a4b22", "hood"]]) {
        translate([0, 0, layer[1]]) rotate(turn) printed(str("totem-", layer[0]), layer[3]);
        callout(layer[1] ? 24 : 44, layer[2], layer[4]);
    }
}

module foot_view() {
    rotate(215) printed("totem-foot", "#7d8794");
    translate([110, 0, 0]) rotate(215) {
        printed("totem-foot", "#7d8794"); totem_electronics(false);
    }
    for (note = [
        [-34, -52, "the slot is under BOOTSEL"], [76, 66, "the pads' wires come to this side"],
        [104, -52, "the tether's socket"]])
        translate([note[0], note[1], 0]) caption(note[2], 3.2);
}

module pods() {
    printed("pod-tray", "#7d8794");
    translate([0, 0, 55]) pod_electronics(false);
    translate([0, 0, 100]) printed("pod-grid", dark);
    translate([0, 0, 160]) printed("pod-cover", pale);
    translate([0, 0, 205]) color("#d23c32") pod_button();
    for (note = [[38, "tray"], [108, "board"], [150, "grid"], [205, "cover"]])
        translate([0, -28, note[0]]) caption(note[1], 5);
}

module hub() {
    printed("hub-tray", "#9aa3ae");
    hub_electronics(false);
    translate([0, 0, 115]) { hub_cover_outside(); color("#222") speaker(); }
}

if (picture == "table") table();
else if (picture == "totem") totem();
else if (picture == "foot") foot_view();
else if (picture == "pods") pods();
else if (picture == "hub") hub();
