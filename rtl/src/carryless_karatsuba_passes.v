// A carry-less product whose top one or two levels of Karatsuba's method take turns on one narrower multiplier.
// carryless_wide_multiplier.v says what its ports do.
//
// Cut the operands into limbs, and let y be the shift by one limb. One level is three passes:
//
//   pass   multiplies              and adds that in, times
//   0      a0 * b0                 1 + y
//   1      a1 * b1                 y + y^2
//   2      (a0 + a1) * (b0 + b1)   y
//
// Two levels are nine passes, one for each pair of these rows, where the outer row has y^2 for y.
// A pass picks its limbs in one cycle, multiplies in the next, and is added in the third.
module carryless_karatsuba_passes #(
    parameter WIDTH = 163,
    parameter PASSES = 3
) (
    input wire clock,
    input wire running,
    output reg steps,
    input wire [WIDTH-1:0] a,
    input wire [WIDTH-1:0] b,
    output wire [2*WIDTH-1:0] product
);
  localparam LIMBS = PASSES == 3 ? 2 : 4, LIMB = (WIDTH + LIMBS - 1) / LIMBS, PADDED = LIMBS * LIMB;
  // The table's two columns, as polynomials in y with three bits to a row.
  localparam [8:0] PICKS = 9'b011_010_001, PLACES = 9'b010_110_011;

  // A column's entry for the pass that is marked.
  function [6:0] entry(input [8:0] column, input [PASSES-1:0] marked);
    integer p, i;
    begin
      entry = 0;
      for (p = 0; p < PASSES; p = p + 1)
        for (i = 0; i < 3; i = i + 1)
          if (PASSES == 3 ? i == 0 : column[p/3*3+i]) entry = entry ^ {4'd0, column[p%3*3+:3] & {3{marked[p]}}} << 2 * i;
    end
  endfunction

  function [LIMB-1:0] picked(input [PADDED-1:0] value, input [6:0] mask);
    integer i;
    begin
      picked = 0;
      for (i = 0; i < LIMBS; i = i + 1) picked = picked ^ value[LIMB*i+:LIMB] & {LIMB{mask[i]}};
    end
  endfunction

  function [2*WIDTH-1:0] placed(input [2*LIMB-1:0] value, input [6:0] mask);
    integer i;
    begin
      placed = 0;
      for (i = 0; i < 2 * LIMBS - 1; i = i + 1)
        placed = placed ^ {{2 * (WIDTH - LIMB) {1'b0}}, value & {2 * LIMB{mask[i]}}} << LIMB * i;
    end
  endfunction

  // One bit of each marks a pass: the one that picks its limbs now, the next, and the one that is multiplied now.
  reg [PASSES-1:0] picking;
  wire [PASSES-1:0] next = running ? {picking[PASSES-2:0], picking[PASSES-1]} : {1'b1, {PASSES - 1{1'b0}}};
  wire [PASSES-1:0] multiplying = {picking[0], picking[PASSES-1:1]};

  reg [6:0] picks, places;
  reg adds_to_sum;
  reg [LIMB-1:0] left, right;
  reg [2*WIDTH-1:0] sum;
  wire [2*LIMB-1:0] piece;
  carryless_karatsuba #(.WIDTH(LIMB)) karatsuba (.clock(clock), .a(left), .b(right), .product(piece));

  always @(posedge clock) begin
    {picking, steps} <= {next, next[PASSES-1]};
    picks <= entry(PICKS, next);
    places <= entry(PLACES, multiplying);
    adds_to_sum <= running && !multiplying[0];

    left <= picked({{PADDED - WIDTH{1'b0}}, a}, picks);
    right <= picked({{PADDED - WIDTH{1'b0}}, b}, picks);
    sum <= sum & {2 * WIDTH{adds_to_sum}} ^ placed(piece, places);
  end

  // The sum is complete in the third cycle of a step, which with three passes is its last.
  generate
    if (PASSES == 3) begin : on_time
      assign product = sum;
    end else begin : early
      reg [2*WIDTH-1:0] held;
      always @(posedge clock) if (!adds_to_sum) held <= sum;
      assign product = held;
    end
  endgenerate
endmodule
