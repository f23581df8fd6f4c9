// The life of a command, which is the same in both cores: it is checked, a core runs it, and what it used is wiped.
module carryless_command #(
    parameter TAKES_INSTRUCTIONS = 1,
    // A multiplication ends by wiping from this address to the last, 511.
    parameter [8:0] FIRST_SECRET_WORD = 256
) (
    input wire clock,
    input wire reset,

    input wire start,
    input wire [31:0] command,
    output wire busy,
    // High for a cycle at the end of a command.
    output wire finishes,
    output reg [2:0] error,
    output reg is_infinity,

    // The core says whether SIZE suits the command. If so `begins` is high for a cycle, and later `ends` is, with
    // the error in `outcome`. The wipe waits until the core has settled, which means that it writes no more.
    output reg [1:0] kind,
    output reg [18:0] instruction,
    input wire takes_size,
    output wire begins,
    input wire ends,
    input wire [2:0] outcome,
    input wire ends_at_infinity,
    input wire is_settled,

    output wire multiplies,
    output wire wipe,
    output reg [8:0] wipe_address
);
  `include "carryless_codes.vh"

  localparam [2:0] WAITING = 3'd0, CHECKING = 3'd1, RUNNING = 3'd2, ENDING = 3'd3, WIPING = 3'd4, FINISHING = 3'd5;

  reg [2:0] state;
  reg is_known, is_after_reset;

  assign busy = state != WAITING;
  assign begins = state == CHECKING && is_known && kind != COMMAND_WIPE && takes_size;
  assign multiplies = state == RUNNING && kind == COMMAND_MULTIPLY;
  assign wipe = state == WIPING;
  assign finishes = state == FINISHING && !is_after_reset;

  wire [3:0] op = command[19:16];
  wire is_instruction = TAKES_INSTRUCTIONS != 0 && command[31:20] == 0 && command[3:0] == 0 &&
      (op <= OP_COPY || op >= OP_PRIME_ADD && op <= OP_PRIME_MUL);

  always @(posedge clock) begin
    case (state)
      WAITING:
      if (start) begin
        {state, error, is_infinity, is_after_reset} <= {CHECKING, NO_ERROR, 2'b00};
        kind <= command[1:0];
        instruction <= {op, 1'b0, command[15:12], 1'b0, command[11:8], 1'b0, command[7:4]};
        is_known <= command[1:0] == COMMAND_INSTRUCTION ? is_instruction : command[31:2] == 0;
      end

      CHECKING:
      if (begins) state <= RUNNING;
      else if (!is_known) {state, error} <= {FINISHING, BAD_COMMAND};
      else {state, error} <= {ENDING, kind == COMMAND_WIPE ? NO_ERROR : BAD_SIZE};

      RUNNING: if (ends) {state, error, is_infinity} <= {ENDING, outcome, ends_at_infinity};

      // A multiplication, however it ends, wipes the scalar and all that the host cannot reach.
      ENDING: begin
        wipe_address <= kind == COMMAND_WIPE ? 9'd0 : FIRST_SECRET_WORD;
        if (is_settled) state <= kind == COMMAND_MULTIPLY || kind == COMMAND_WIPE ? WIPING : FINISHING;
      end

      WIPING: begin
        wipe_address <= wipe_address + 9'd1;
        if (&wipe_address) state <= FINISHING;
      end

      default: state <= WAITING;
    endcase

    if (reset) {state, error, is_after_reset, wipe_address, is_infinity} <= {WIPING, NO_ERROR, 1'b1, 10'd0};
  end
endmodule
