// Steps through the small core's program. carryless_command.v says what its first ports do.
//
// The scalar's bits only exchange the two points of the ladder, so they change no jump and no stall.
module carryless_sequencer (
    input wire clock,
    input wire reset,
    input wire [9:0] size,

    input wire [1:0] kind,
    input wire [18:0] instruction,
    output wire takes_size,
    input wire begins,
    output reg ends,
    output reg [2:0] outcome,
    output reg ends_at_infinity,
    output reg is_settled,

    output reg [9:0] count,
    input wire scalar_bit,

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
    input wire [3:0] length
);
  `include "carryless_small_codes.vh"

  localparam [1:0] WAITING = 2'd0, FETCHING = 2'd1, RUNNING = 2'd2;

  reg [1:0] state;
  reg flag, swap;
  reg [6:0] address;
  reg [19:0] line;
  reg [9:0] size_less_one, chain, repeats;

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
  assign takes_size = size_less_one < 576 && (size_less_one >= 64 || is_prime);

  task end_with(input [2:0] error);
    {state, ends, outcome} <= {WAITING, 1'b1, error};
  endtask

  always @(posedge clock) begin
    size_less_one <= size - 10'd1;
    words <= size_less_one[9:6] + 4'd1;
    s <= ~size_less_one[5:0];
    is_settled <= idle && !valid;
    {ends, ends_at_infinity} <= 0;

    case (state)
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
            if (length == 0 || length == words) end_with(BAD_MODULUS);
          end
          TEST: flag <= length == 0;
          NEEDS_B: if (flag) end_with(SINGULAR_CURVE);
          NEEDS_ZERO: if (!flag || kind == COMMAND_CHECK) end_with(flag ? NO_ERROR : NOT_ON_CURVE);
          JUMP_IF_FLAG: if (flag) address <= target;
          JUMP: address <= target;
          SWAP_BY_SCALAR: swap <= scalar_bit;
          SWAP_BY_FLAG: swap <= flag;
          UNSWAP: {swap, count} <= {1'b0, 10'd9};
          LOOP: if (count != 0) {address, count} <= {target, count - 10'd1};
          EXTEND_CHAIN: {repeats, chain} <= {chain, chain[8:0], size_less_one[count[3:0]]};
          REPEAT: if (repeats > 1) {address, repeats} <= {target, repeats - 10'd1};
          JUMP_IF_EVEN: if (!chain[0]) address <= target;
          FINISH: begin
            end_with(NO_ERROR);
            ends_at_infinity <= flag;
          end
          default: ;
        endcase
      end

      default: begin
        {address, count} <= {is_prime ? 7'd0 : 7'd2, size_less_one};
        {chain, flag, swap} <= 0;
        if (begins) {state, span} <= {FETCHING, 4'd0};
      end
    endcase

    if (reset) {state, ends, span} <= {WAITING, 1'b0, 4'd0};
  end
endmodule
