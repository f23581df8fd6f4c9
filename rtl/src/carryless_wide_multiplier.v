// The wide core's product in GF(2^M). It takes a pair of operands in every step, and a step is PASSES cycles.
//
// The operands must hold through a step, and their product is there in the last cycle of the next.
module carryless_wide_multiplier #(
    parameter M = 163,
    parameter PASSES = 1
) (
    input wire clock,
    // While this is low every cycle is a step, and operands of zero clear the multiplier in four.
    input wire running,
    // High in the last cycle of each step.
    output wire steps,
    input wire [M-1:0] a,
    input wire [M-1:0] b,
    output wire [M-1:0] product
);
  wire [2*M-1:0] unreduced;
  carryless_reducer #(.M(M)) reducer (.value(unreduced), .reduced(product));

  generate
    if (PASSES == 1) begin : whole
      wire unused_running = running;
      assign steps = 1'b1;
      carryless_karatsuba #(.WIDTH(M)) karatsuba (.clock(clock), .a(a), .b(b), .product(unreduced));
    end else begin : in_passes
      carryless_karatsuba_passes #(.WIDTH(M), .PASSES(PASSES)) passes (
          .clock(clock),
          .running(running),
          .steps(steps),
          .a(a),
          .b(b),
          .product(unreduced)
      );
    end
  endgenerate
endmodule
