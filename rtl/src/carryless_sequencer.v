// Runs a command: checks it, steps through the program, and wipes what it used.
//
// The scalar is in a RAM of its own, from which no path leads to the bus. Its bits only exchange the two
// points of the ladder, so they change no jump and no stall.
module carryless_sequencer (
    input wire clock,
    input wire reset,
    input wire [9:0] size,

    input wire start,
    input wire [31:0] command,
    output wire busy,
    // High for a cycle at the end of a command.
    output wire finishes,
    output reg [2:0] error,
    output reg is_infinity,

    input wire scalar_write,
    input wire [4:0] scalar_index,
    input wire [31:0] scalar_data,

    output reg [3:0] words,
    output reg [5:0] s,
    output reg [3:0] span,
    input wire ready,
    output wire valid,
    output wire [3:0] op,
    output wire [4:0] d,
    output wire [4:0] a,
    output wire [4:0] b,
    input wire idle,
    input wire [3:0] length,

    output wire wipe,
    output reg [8:0] wipe_address
);
  `include "carryless_codes.vh"
  `include "carryless_control.vh"

  localparam [2:0] WAITING = 3'd0, CHECKING = 3'd1, FETCHING = 3'd2, RUNNING = 3'd3;
  localparam [2:0] ENDING = 3'd4, WIPING = 3'd5, FINISHING = 3'd6;

  reg [2:0] state;
  reg [1:0] kind;
  reg [18:0] instruction;
  reg is_known, is_after_reset, flag, swap, is_settled;
  reg [6:0] address;
  reg [19:0] line;
  reg [9:0] size_less_one, count, chain, repeats;

  assign busy = state != WAITING;
  assign wipe = state == WIPING;
  assign finishes = state == FINISHING && !is_after_reset;

  reg [31:0] scalar[0:31];
  reg [31:0] scalar_word;
  always @(posedge clock) begin
    if (wipe || scalar_write) scalar[wipe ? wipe_address[4:0] : scalar_index] <= wipe ? 32'd0 : scalar_data;
    scalar_word <= scalar[count[9:5]];
  end

  wire [19:0] fetched;
  carryless_program rom (
      .address(address),
      .instruction(instruction),
      .line(fetched)
  );

  function [4:0] swapped(input [4:0] slot, input exchange);
    swapped = slot ^ {4'd0, exchange && slot[4:2] == X0[4:2]};
  endfunction
  assign op = line[18:15];
  assign d = swapped(line[14:10], swap);
  assign a = swapped(line[9:5], swap);
  assign b = swapped(line[4:0], swap);
  assign valid = state == RUNNING && !line[19];

  wire [6:0] target = line[6:0];
  wire is_prime = kind == COMMAND_INSTRUCTION && instruction[18];
  wire [3:0] host_op = command[19:16];
  wire is_instruction = command[31:20] == 0 && command[3:0] == 0 &&
      (host_op <= OP_COPY || host_op >= OP_PRIME_ADD && host_op <= OP_PRIME_MUL);

  always @(posedge clock) begin
    size_less_one <= size - 10'd1;
    words <= size_less_one[9:6] + 4'd1;
    s <= ~size_less_one[5:0];
    is_settled <= idle && !valid;

    case (state)
      WAITING: begin
        kind <= command[1:0];
        instruction <= {host_op, 1'b0, command[15:12], 1'b0, command[11:8], 1'b0, command[7:4]};
        is_known <= command[1:0] == COMMAND_INSTRUCTION ? is_instruction : command[31:2] == 0;
        {span, chain, flag, swap, is_after_reset} <= 0;
        if (start) {state, error, is_infinity} <= {CHECKING, NO_ERROR, 1'b0};
      end

      CHECKING: begin
        {address, count} <= {is_prime ? 7'd0 : 7'd2, size_less_one};
        if (!is_known) {state, error} <= {FINISHING, BAD_COMMAND};
        else if (kind == COMMAND_WIPE) state <= ENDING;
        else if (size_less_one >= 576 || size_less_one < 64 && !is_prime)
          {state, error} <= {ENDING, BAD_SIZE};
        else state <= FETCHING;
      end

      FETCHING: {state, line, address} <= {RUNNING, fetched, address + 7'd1};

      RUNNING:
      if (!line[19]) begin
        if (ready) state <= FETCHING;
      end else if (is_settled || op != TAKE_SPAN && op != TEST) begin
        state <= FETCHING;
        case (op)
          TAKE_SPAN: begin
            span <= length;
            if (kind != COMMAND_INSTRUCTION) address <= target;
            // Otherwise a word would be folded into itself.
            if (length == 0 || length == words) {state, error} <= {ENDING, BAD_MODULUS};
          end
          TEST: flag <= length == 0;
          NEEDS_B: if (flag) {state, error} <= {ENDING, SINGULAR_CURVE};
          NEEDS_ZERO: begin
            if (!flag) error <= NOT_ON_CURVE;
            if (!flag || kind == COMMAND_CHECK) state <= ENDING;
          end
          JUMP_IF_FLAG: if (flag) address <= target;
          JUMP: address <= target;
          SWAP_BY_SCALAR: swap <= scalar_word[count[4:0]];
          SWAP_BY_FLAG: swap <= flag;
          UNSWAP: {swap, count} <= {1'b0, 10'd9};
          LOOP: if (count != 0) {address, count} <= {target, count - 10'd1};
          EXTEND_CHAIN: {repeats, chain} <= {chain, chain[8:0], size_less_one[count[3:0]]};
          REPEAT: if (repeats > 1) {address, repeats} <= {target, repeats - 10'd1};
          JUMP_IF_EVEN: if (!chain[0]) address <= target;
          FINISH: {state, is_infinity} <= {ENDING, flag};
          default: ;
        endcase
      end

      // A multiplication, however it ends, wipes the scalar and the slots that the host cannot reach.
      ENDING: begin
        wipe_address <= {kind != COMMAND_WIPE, 8'd0};
        if (is_settled) state <= kind == COMMAND_MULTIPLY || kind == COMMAND_WIPE ? WIPING : FINISHING;
      end

      WIPING: begin
        wipe_address <= wipe_address + 9'd1;
        if (&wipe_address) state <= FINISHING;
      end

      default: state <= WAITING;
    endcase

    if (reset) begin
      {state, error, is_after_reset} <= {WIPING, NO_ERROR, 1'b1};
      {wipe_address, is_infinity, count, swap} <= 0;
    end
  end
endmodule
