// The core that the parameters choose. Each is a sequencer, and the arithmetic that it drives.
module carryless_core #(
    parameter LANES = 1,
    parameter FIELD = 0,
    parameter PASSES = 1,
    parameter PORTS = 2
) (
    input wire clock,
    input wire reset,
    input wire [9:0] size,

    // To carryless_command. A wipe lasts at least 18 cycles, in which its index counts.
    input wire [1:0] kind,
    input wire [18:0] instruction,
    output wire takes_size,
    input wire begins,
    output wire ends,
    output wire [2:0] outcome,
    output wire ends_at_infinity,
    output wire is_settled,
    input wire wipe,
    input wire [3:0] wipe_index,

    // To carryless_scalar.
    output wire [9:0] bit_number,
    input wire scalar_bit,

    // To carryless_slots.
    output wire [9*PORTS-1:0] read_addresses,
    input wire [64*PORTS-1:0] read_data,
    output wire write,
    output wire [8:0] write_address,
    output wire [63:0] write_data
);
  generate
    if (FIELD == 0) begin : small_core
      wire ready, valid, idle;
      wire [3:0] words, span, op, length;
      wire [5:0] s;
      wire [4:0] d, a, b;

      carryless_sequencer sequencer (
          .clock(clock),
          .reset(reset),
          .size(size),
          .kind(kind),
          .instruction(instruction),
          .takes_size(takes_size),
          .begins(begins),
          .ends(ends),
          .outcome(outcome),
          .ends_at_infinity(ends_at_infinity),
          .is_settled(is_settled),
          .count(bit_number),
          .scalar_bit(scalar_bit),
          .words(words),
          .s(s),
          .span(span),
          .ready(ready),
          .valid(valid),
          .op(op),
          .d(d),
          .a(a),
          .b(b),
          .idle(idle),
          .length(length)
      );

      carryless_processor #(.LANES(LANES)) processor (
          .clock(clock),
          .reset(reset),
          .words(words),
          .s(s),
          .span(span),
          .ready(ready),
          .valid(valid),
          .op(op),
          .d(d),
          .a(a),
          .b(b),
          .idle(idle),
          .length(length),
          .wipe(wipe),
          .wipe_index(wipe_index),
          .read_addresses(read_addresses),
          .read_data(read_data),
          .write(write),
          .write_address(write_address),
          .write_data(write_data)
      );
    end else begin : wide_core
      wire [19:0] unused_inputs = {instruction, wipe};
      wire running, steps, loads, loads_modulus, is_top_word, accumulates, keeps_s, s_is_zero;
      wire [3:0] reads, writes, b_mask, sum_mask;
      wire [2:0] a_mask, result_mask;

      assign takes_size = size == FIELD[9:0];
      assign is_settled = 1'b1;

      carryless_wide_sequencer #(.M(FIELD), .PASSES(PASSES)) sequencer (
          .clock(clock),
          .reset(reset),
          .kind(kind),
          .begins(begins),
          .ends(ends),
          .outcome(outcome),
          .ends_at_infinity(ends_at_infinity),
          .wipe_index(wipe_index),
          .count(bit_number),
          .scalar_bit(scalar_bit),
          .read_address(read_addresses),
          .write(write),
          .write_address(write_address),
          .running(running),
          .steps(steps),
          .reads(reads),
          .loads(loads),
          .loads_modulus(loads_modulus),
          .is_top_word(is_top_word),
          .a_mask(a_mask),
          .b_mask(b_mask),
          .accumulates(accumulates),
          .sum_mask(sum_mask),
          .result_mask(result_mask),
          .keeps_s(keeps_s),
          .writes(writes),
          .s_is_zero(s_is_zero)
      );

      carryless_wide_datapath #(.M(FIELD), .PASSES(PASSES)) datapath (
          .clock(clock),
          .running(running),
          .steps(steps),
          .reads(reads),
          .loads(loads),
          .loads_modulus(loads_modulus),
          .is_top_word(is_top_word),
          .loaded_word(read_data),
          .a_mask(a_mask),
          .b_mask(b_mask),
          .accumulates(accumulates),
          .sum_mask(sum_mask),
          .result_mask(result_mask),
          .keeps_s(keeps_s),
          .writes(writes),
          .s_is_zero(s_is_zero),
          .stored_index(write_address[3:0]),
          .stored_word(write_data)
      );
    end
  endgenerate
endmodule
