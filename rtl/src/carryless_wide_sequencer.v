// Steps through the wide core's program, and obeys the order in each line. carryless_command.v and
// carryless_wide_datapath.v say what its ports do.
//
// A bit of the scalar changes `sum_mask`, and nothing else: no address, no jump and no write enable.
module carryless_wide_sequencer #(
    parameter M = 163,
    parameter PASSES = 1
) (
    input wire clock,
    input wire reset,

    input wire [1:0] kind,
    input wire begins,
    output reg ends,
    output reg [2:0] outcome,
    output reg ends_at_infinity,
    input wire [3:0] wipe_index,

    output reg [9:0] count,
    input wire scalar_bit,

    output wire [8:0] read_address,
    output reg write,
    output reg [8:0] write_address,

    output reg running,
    input wire steps,
    output wire [3:0] reads,
    output wire loads,
    output wire loads_modulus,
    output wire is_top_word,
    output reg [2:0] a_mask,
    output reg [3:0] b_mask,
    output reg accumulates,
    output reg [3:0] sum_mask,
    output reg [2:0] result_mask,
    output reg keeps_s,
    output reg [3:0] writes,
    input wire s_is_zero
);
  `include "carryless_codes.vh"
  `include "carryless_wide_line.vh"

  localparam [31:0] TOP_BIT = M - 1, TOP_WORD = (M - 1) / 64, CHAIN_BITS = $clog2(M) - 2;
  // The steps from a word's address to the word. It takes two cycles, which a longer step has room for.
  localparam [3:0] LAG = PASSES == 1 ? 2 : 0;

  // While no command runs the line is empty, which clears the datapath and the register at `wipe_index`.
  reg [LINE-1:0] line;
  reg [6:0] next_address;
  reg [9:0] chain, repeats;
  reg [3:0] word;
  reg [1:0] tests;
  reg flag, swap, last_bit;

  wire [3:0] order = line[ORDER+:4];
  wire [6:0] target = line[ARGUMENT+:7];
  wire [4:0] slot = line[ARGUMENT+:5];

  assign reads = line[READS+:4];
  assign loads = order == LOAD;
  assign loads_modulus = slot == MODULUS;
  assign is_top_word = word == TOP_WORD[3:0] - LAG;
  assign read_address = {slot, word};

  wire leaps = order == RAISE && repeats >= LEAP;
  wire stays = loads && word != -LAG || order == STORE && word != 0 || order == RAISE && repeats != 1 && repeats != LEAP;
  wire jumps = order == JUMP || order == JUMP_IF_ZERO && flag || order == JUMP_IF_EVEN && !chain[0] ||
      order == LOOP && count != 0;
  wire fails = order == FAIL_IF_ZERO && flag || order == FAIL_UNLESS_ZERO && !flag;
  wire stops = fails || order == END || order == END_IF_CHECKING && kind == COMMAND_CHECK;

  wire [6:0] address = jumps ? target : next_address;
  wire [LINE-1:0] fetched;
  carryless_wide_program rom (.address(address), .line(fetched));

  function picked(input [1:0] either);
    picked = swap ? either[1] : either[0];
  endfunction

  always @(posedge clock) begin
    {ends, outcome, ends_at_infinity} <= {steps && stops, line[ARGUMENT+:3], order == END && flag};

    if (steps) begin
      if (!stays) {line, next_address} <= {fetched, address + 7'd1};
      word <= stays ? word - 4'd1 : TOP_WORD[3:0];
      {write, write_address} <= {order == STORE, slot, word};

      {a_mask, b_mask} <= {line[A_P+:3], line[B_P+:4]};
      {accumulates, keeps_s} <= {line[ACCUMULATES], line[KEEPS_S]};
      sum_mask <= {line[ADDS_ONE], picked(line[ADDS_H+:2]), picked(line[ADDS_S+:2]), picked(line[ADDS_P+:2])};
      result_mask <= order == RAISE ? {leaps, !leaps, 1'b0} : {1'b0, line[SQUARES], !line[SQUARES]};
      writes <= running ? line[WRITES+:4] : wipe_index;
      tests <= {tests[0], line[TESTS]};
      if (tests[1]) flag <= s_is_zero;

      case (order)
        RAISE: repeats <= repeats - (leaps ? LEAP : 10'd1);
        LOOP: if (count != 0) count <= count - 10'd1;
        SWAP_BY_BIT: {swap, last_bit} <= {scalar_bit ^ last_bit, scalar_bit};
        SWAP_BACK: {swap, count} <= {last_bit, CHAIN_BITS[9:0]};
        SWAP_IF_ZERO: swap <= flag;
        EXTEND_CHAIN: {repeats, chain} <= {chain, chain[8:0], TOP_BIT[{1'b0, count[3:0]}]};
        default: ;
      endcase
    end

    if (!running) begin
      {next_address, count, repeats, chain} <= {7'd0, TOP_BIT[9:0], TOP_BIT[9:0], 10'd1};
      {flag, swap, last_bit} <= 0;
    end
    if (!running || reset || steps && stops) line <= 0;
    running <= !reset && (begins || running && !(steps && stops));
    if (reset) {ends, write} <= 0;
  end
endmodule
