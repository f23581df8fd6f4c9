// carryless_wide_sequencer with its outputs gathered, and its registers as ports. wrapper.v says how.
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */
module wide_sequencer #(
    parameter FIELD = 163,
    parameter PASSES = 1
) (
    input wire clock, reset, begins, steps, scalar_bit, s_is_zero,
    input wire [1:0] kind,
    input wire [3:0] wipe_index,
    output wire running,
    output wire [3:0] sum_mask,
    // The other outputs, but for `ends_at_infinity`.
    output wire [55:0] outputs,

    output wire [36:0] line,
    output wire [6:0] next_address,
    output wire [2:0] secrets,
    output wire [25:0] hidden
);
  wire ends, ends_at_infinity, write, loads, loads_modulus, is_top_word, accumulates, keeps_s;
  wire [2:0] outcome, a_mask, result_mask;
  wire [3:0] reads, b_mask, writes;
  wire [8:0] read_address, write_address;
  wire [9:0] count;
  carryless_wide_sequencer #(.M(FIELD), .PASSES(PASSES)) real_one (.*);
  assign outputs = {
    ends, write, loads, loads_modulus, is_top_word, accumulates, keeps_s, outcome, a_mask, result_mask,
    reads, b_mask, writes, read_address, write_address, count
  };

  (* hierconn *) wire [36:0] \real_one.line ;
  (* hierconn *) wire [6:0] \real_one.next_address ;
  (* hierconn *) wire \real_one.flag , \real_one.swap , \real_one.last_bit ;
  (* hierconn *) wire [9:0] \real_one.chain , \real_one.repeats ;
  (* hierconn *) wire [3:0] \real_one.word ;
  (* hierconn *) wire [1:0] \real_one.tests ;
  assign {line, next_address} = {\real_one.line , \real_one.next_address };
  assign secrets = {\real_one.flag , \real_one.swap , \real_one.last_bit };
  assign hidden = {\real_one.chain , \real_one.repeats , \real_one.word , \real_one.tests };
endmodule
