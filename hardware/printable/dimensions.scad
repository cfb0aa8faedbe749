// Every size that you might change, in mm. Measure the parts you bought before you print.
include <boards.scad>

$fn = 64;
fit = 0.2;             // clearance between printed parts that slide together
nudge = 0.01;

// Rings
rings = 20;
pitch = 9;
pad_gap = 3;           // bare plastic between rings, and between the two ends of each
tape = 0.07;           // copper and its glue
flap = 3;              // the tab that carries a ring's wire into the core
tongue = 8;            // the strips that take the lowest ring over the base and the highest over the cap
tongue_angles = [45, 135, 225, 315];

// Totem
core_r = 15;
core_wall = 1.8;
core_split = 10;       // rings in the lower core
sleeve_split = 8;      // rings in the lower sleeve: the two joints must not meet
sleeve_wall = 0.8;     // between a finger and the copper
lip = 0.9;             // how far the sleeves flare beyond the rings, to stand on the printer's bed
spigot_h = 8;
spigot_wall = 1.6;
base_r = 37;
base_wall = 1.6;
base_side_h = 23;
foot_h = 2.4;
cap_h = 13;
cap_chamfer = 3;
hood_top = 1.6;

// Ring, button, speaker
ring_d = [31.7, 44.5];
button_hole = 24;
button_depth = 43;     // below the top face, with its leads' plugs
speaker_d = 40;
speaker_rim = 6;

// Pod and hub
wall = 2;
floor_t = 1.6;
top_t = 2.4;
diffuser_t = 0.8;
pod_h = 46;            // at the player's end
pod_slope = 6;         // degrees, falling away from the player
hub_bay = 30.5;        // beside the hub's board, for the speaker and the Pico's USB plug

// Self-tapping screws: 2.2 x 6.5 pan head, and 2.9 x 9.5 countersunk for the foot
screw_l = 6.5;
post_d = 5.2;
small_pilot = 1.8;
small_clear = 2.5;
foot_pilot = 2.4;
foot_clear = 3.2;
foot_head = 5.8;

// Derived
bore_r = core_r - core_wall;
spigot_r = bore_r - fit;
neck_r = spigot_r - spigot_wall;
sleeve_r = core_r + tape + fit;
base_h = base_side_h + base_r - core_r;
stick_top = base_h + rings * pitch;
pad_size = [2 * PI * core_r - pad_gap, pitch - pad_gap];
tongue_down = pad_gap / 2 + (base_r - core_r) * sqrt(2) + 2;
tongue_up = pad_gap / 2 + cap_h - cap_chamfer + cap_chamfer * sqrt(2) + 2;

// Each ring's wire drops down a lane of its own, across the core from the next ring's, so that they
// do not couple. No lane meets the keyway, at 0 degrees, or the key, at 180.
function lane(ring) = 22.5 + floor(ring / 2) * 135 / (rings / 2 - 1) + ring % 2 * 180;
function flap_on_top(ring) = ring < rings - 1;
