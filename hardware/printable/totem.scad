// The totem's parts, each standing as it is printed. The USB socket faces +x, and the tether's +y.
include <sockets.scad>

key = 3;
keyway = [0.7, 1.6];
window = flap + 1;
// The board hangs front down, which mirrors its y. This is the height of its front.
totem_board_z = foot_h + 2 * fit + socket(totem_board, "tether")[3].z;
bootsel = [bootsel_at.x, -bootsel_at.y];
pico_led = [pico_led_at.x, -pico_led_at.y];
foot_screws = [for (a = totem_notch_angles) totem_notch_at * [cos(a), -sin(a)]];

module on_totem_board() multmatrix(turned_over(totem_board_z + board_t)) children();

// A spigot with a slot, and the rib that enters it: sections join only one way round.
module key_slot() box([-core_r, -key / 2 - fit, 0], [0, key / 2 + fit, spigot_h + 1]);
module key_rib() box([-bore_r - 0.5, -key / 2, 0], [-neck_r, key / 2, spigot_h - fit]);
// The lowest window of a core lies beside the spigot below, which needs a way through for its wire.
module wire_slot(ring) rotate(lane(ring))
    box([neck_r - 1, -window / 2, pad_gap / 2], [core_r, window / 2, spigot_h + 1]);
module keyway(h) box([core_r - keyway.x, -keyway.y / 2, -1], [core_r + 1, keyway.y / 2, h + 1]);

module openings() on_totem_board() {
    for (s = sockets_of(totem_board)) opening(s, -1);
    slot(socket(totem_board, "tether"), 10);
}

module foot() difference() {
    union() {
        cylinder(r = base_r, h = foot_h);
        for (at = holes_of(totem_board)) translate([at.x, -at.y, totem_board_z]) post(totem_board_z - 1);
    }
    hull() for (at = [bootsel, pico_led]) translate([at.x, at.y, -1]) hole(6, foot_h + 2);
    for (at = foot_screws) translate([at.x, at.y, -nudge]) {
        hole(foot_clear, foot_h + 1);
        cylinder(d1 = foot_head, d2 = foot_clear, h = 1.6, $fn = 20);
    }
}

module base_outline(grow = 0) polygon([
    [0, 0], [base_r + grow, 0], [base_r + grow, base_side_h + grow * tan(22.5)],
    [core_r + grow * sqrt(2), base_h], [0, base_h]]);

module base() translate([0, 0, -foot_h]) difference() {
    inner = base_r - base_wall;
    union() {
        rotate_extrude() polygon([
            [inner, foot_h], [base_r, foot_h], [base_r, base_side_h], [core_r, base_h],
            [spigot_r, base_h], [spigot_r, base_h + spigot_h], [neck_r, base_h + spigot_h],
            [neck_r, base_h - 1.5], [inner, base_side_h - 0.7]]);
        intersection() {
            rotate_extrude() base_outline(-0.5);
            for (at = foot_screws) translate([0, 0, foot_h]) linear_extrude(base_h)
                hull() for (out = [1, 1.15]) translate(at * out) circle(3.4, $fn = 20);
        }
    }
    translate([0, 0, base_h]) { key_slot(); wire_slot(0); }
    for (at = foot_screws) translate(at) hole(foot_pilot, foot_h + 9);
    openings();
}

// Slides down over the base's copper.
module skirt() difference() {
    gap = tape + fit;
    rotate_extrude() difference() {
        base_outline(gap + sleeve_wall);
        base_outline(gap);
    }
    openings();
}

module core(first, count) difference() {
    h = count * pitch;
    union() {
        rotate_extrude() polygon([
            [bore_r, 0], [core_r, 0], [core_r, h], [spigot_r, h], [spigot_r, h + spigot_h],
            [neck_r, h + spigot_h], [neck_r, h - 1.5], [bore_r, h - 1.5 - (bore_r - neck_r)]]);
        key_rib();
    }
    translate([0, 0, h]) {
        key_slot();
        if (first + count < rings) wire_slot(first + count);
    }
    keyway(h);
    for (i = [0 : count - 1]) {
        z = i * pitch + (flap_on_top(first + i) ? pitch - pad_gap / 2 - window : pad_gap / 2);
        rotate(lane(first + i)) box([neck_r - 1, -window / 2, z], [core_r + 1, window / 2, z + window]);
    }
}

// Keeps the wires in their lanes. One is pushed into the bottom of each core.
module comb() linear_extrude(1.6) difference() {
    circle(bore_r - 0.05);
    circle(bore_r - 5.5);
    for (ring = [0 : rings - 1])
        rotate(lane(ring)) translate([neck_r - 1, -0.6]) square([5, 1.2]);
    translate([-core_r, -key / 2 - fit]) square([core_r - neck_r + fit, key + 2 * fit]);
}

// Smooth and even over the copper, since a finger may land anywhere. The upper one goes on upside down.
module sleeve(count) {
    outer = sleeve_r + sleeve_wall;
    rotate_extrude() polygon([
        [sleeve_r, 0], [outer + lip, 0], [outer, pad_gap / 2], [outer, count * pitch],
        [sleeve_r, count * pitch]]);
    box([core_r - keyway.x + fit, fit - keyway.y / 2, 0],
        [sleeve_r + 0.3, keyway.y / 2 - fit, count * pitch]);
}

module cap() multmatrix(turned_over(cap_h)) difference() {
    union() {
        rotate_extrude() polygon([
            [bore_r, 0], [core_r, 0], [core_r, cap_h - cap_chamfer], [core_r - cap_chamfer, cap_h],
            [0, cap_h], [0, cap_h - 1.6], [bore_r - 1.8, cap_h - 1.6], [bore_r, cap_h - 3.4]]);
        box([-bore_r - 0.3, -key / 2, 0], [-neck_r, key / 2, cap_h - 2]);
    }
    keyway(cap_h);
}

hood_h = cap_h + tape + fit + hood_top;

// Covers the cap's copper, and pads the top.
module hood() multmatrix(turned_over(hood_h)) rotate_extrude() {
    outer = sleeve_r + sleeve_wall;
    inner_h = hood_h - hood_top;
    polygon([
        [sleeve_r, 0], [outer + lip, 0], [outer, 4], [outer, hood_h - cap_chamfer - 1],
        [outer - cap_chamfer - 1, hood_h], [0, hood_h], [0, inner_h],
        [sleeve_r - cap_chamfer, inner_h], [sleeve_r, inner_h - cap_chamfer]]);
}
