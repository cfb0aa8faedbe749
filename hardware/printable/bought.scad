// Stand-ins for what is bought or cut, in their assembled places, for fit checks and pictures.
include <totem.scad>
include <pod.scad>
include <hub.scad>

module slab(at, size, z, h) translate([at.x, at.y, z]) linear_extrude(h) square(size, center = true);

// With its screws, which go in from the front or the back. Its child is its outline.
// `room` adds the space that its small parts and its pins may take, on the front and on the back.
module populated(board, screws_from_back = false, room = [0, 0]) {
    module clear_of_holes(d) difference() {
        children();
        for (at = holes_of(board)) translate(at) circle(d = d, $fn = 20);
    }
    color("#1d7a3a") linear_extrude(board_t) clear_of_holes(board_hole) children();
    for (back = [0, 1]) if (room[back]) on_face(back)
        translate([0, 0, -nudge]) linear_extrude(room[back]) clear_of_holes(2 * board_hole) children();
    color("silver") for (s = sockets_of(board)) socket_body(s);
    color("#333") for (b = blocks_of(board)) on_face(b[4]) slab(b[1], b[2], 0, b[3]);
    color("silver") for (at = holes_of(board)) translate(at) on_face(screws_from_back) {
        hole(4.2, 1.8);
        translate([0, 0, -screw_l]) hole(small_pilot - 0.1, screw_l + nudge);
    }
}

module totem_electronics(room = true) on_totem_board()
    populated(totem_board, true, room ? [low_parts, pins_below] : [0, 0]) difference() {
        outline_of(totem_board);
        translate([totem_flat_x, -50]) square(100);
        for (a = totem_notch_angles) rotate(a) translate([totem_notch_at, 0]) circle(totem_notch_r);
    }
module totem_plugs() on_totem_board() for (s = sockets_of(totem_board)) plug(s);
module bootsel_poker() translate([bootsel.x, bootsel.y, -20]) hole(4, 20 + totem_board_z - 4);

module copper(ring) {
    gap = pad_gap / 2 / core_r * 180 / PI;
    rotate(gap) rotate_extrude(angle = 360 - 2 * gap)
        translate([core_r + 0.02, base_h + ring * pitch + pad_gap / 2])
            square([tape - 0.02, pad_size.y]);
    if (ring == 0 || ring == rings - 1) intersection() {
        rotate_extrude() difference() { offset(delta = tape) skin(); offset(delta = 0.02) skin(); }
        for (a = tongue_angles) rotate(a)
            if (ring == 0) box([5, -tongue / 2, base_side_h - 2], [50, tongue / 2, base_h + 2]);
            else box([core_r - cap_chamfer - 2, -tongue / 2, stick_top - 2], [50, tongue / 2, 400]);
    }
}
module skin() polygon([
    [1, 0], [base_r, 0], [base_r, base_side_h], [core_r, base_h],
    [core_r, stick_top + cap_h - cap_chamfer], [core_r - cap_chamfer, stick_top + cap_h],
    [1, stick_top + cap_h]]);

// z = 0 is the face that it snaps into.
module button() {
    cylinder(d = 27, h = 3);
    cylinder(d = 20, h = 6);
    translate([0, 0, -18]) cylinder(d = button_hole - 0.2, h = 18);
    slab([0, 0], [12, 8], -button_depth, button_depth);
}

module pod_electronics(room = true) on_pod_board() {
    populated(pod_board, false, [0, room ? low_parts : 0]) outline_of(pod_board);
    color("white") translate([0, 0, board_t - nudge]) linear_extrude(led_h) {
        at_leds() square(led_size, center = true);
        if (room) offset(delta = 1) hull() at_leds() square(led_size, center = true);
    }
}
module pod_plug() on_pod_board() plug(pod_socket);
module pod_button() multmatrix(slope) translate([0, button_y, top_t]) button();

module hub_electronics(room = true) on_hub_board() {
    populated(hub_board, false, room ? [low_parts, pins_below] : [0, 0]) outline_of(hub_board);
    color("silver") for (at = pi_holes) translate([at.x, at.y, -3]) hole(5, 3 + nudge);
}
module hub_plugs() on_hub_board() for (s = sockets_of(hub_board)) plug(s);
module speaker() at_speaker() translate([0, 0, speaker_at[1]]) rotate([90, 0, 0]) {
    cylinder(d = speaker_d, h = speaker_rim);
    cylinder(d = 24, h = 20);
}
module table_button() translate([table_button_at.x, table_button_at.y, hub_h + top_t]) button();
module led_ring() translate([table_button_at.x, table_button_at.y, hub_h - board_t])
    linear_extrude(board_t + led_h) difference() { circle(d = ring_d[1]); circle(d = ring_d[0]); }

module plate() {
    color("#e3c15a") linear_extrude(board_t) outline_of(plate_board);
    color("#222") for (s = sockets_of(plate_board)) socket_body(s);
}
