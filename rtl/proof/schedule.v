// The wide core's cycles, addresses and write enables depend neither on the scalar nor on what is computed from it.
//
// Two sequencers get the same commands, but each has its own scalar. Until the ladder starts they steer their
// datapaths alike, so they see the same tests for zero. From then on those may differ too. Yet all their outputs stay
// the same, but for the adder's mask, which is the swap, and for whether the product is infinity.
module schedule #(
    parameter FIELD = 163,
    parameter PASSES = 1
) (
    input wire clock, reset, begins, steps,
    input wire [1:0] kind, scalar_bits, zeros,
    input wire [3:0] wipe_index
);
  localparam LADDER = 17;

  for (genvar i = 0; i < 2; i++) begin : copy
    wire [55:0] outputs;
    wire [36:0] line, expected_line;
    wire [25:0] hidden;
    wire [6:0] next_address;
    wire [3:0] sum_mask;
    wire [2:0] secrets;
    wire running;
    wide_sequencer #(.FIELD(FIELD), .PASSES(PASSES)) sequencer (.scalar_bit(scalar_bits[i]), .s_is_zero(zeros[i]), .*);
    carryless_wide_program rom (.address(next_address - 7'd1), .line(expected_line));
    wire [126:0] all = {outputs, line, hidden, next_address, running};

    // What makes the induction go through: the line is the program's.
    always @(posedge clock)
      if (has_begun) assert (line == (running && next_address != 0 ? expected_line : 0) && (!running || next_address <= 73));
  end

  wire is_checking = copy[0].running && copy[0].next_address <= LADDER;
  reg has_begun = 0;
  always @(posedge clock) begin
    has_begun <= 1;
    if (!has_begun) assume (reset && !copy[0].running && copy[0].line == 0 && copy[0].all == copy[1].all);
    // A command begins only when the sequencer has had a step at rest.
    if (begins) assume (!copy[0].running && $past(!copy[0].running && steps));
    if (is_checking) assume (zeros[0] == zeros[1]);

    if (has_begun) assert (copy[0].all == copy[1].all);
    if (has_begun && is_checking) assert ({copy[0].sum_mask, copy[0].secrets} == {copy[1].sum_mask, copy[1].secrets});
  end
endmodule
