// The small core's own operations, slots and lines, with the host's.
`include "carryless_codes.vh"
/* verilator lint_off UNUSEDPARAM */

// What only the sequencer asks for, in GF(2^m). Here s takes m up to a whole number of words.
localparam [3:0] OP_SQUARE_SUM = 4'd4;  // (a + b)^2
localparam [3:0] OP_ONE = 4'd5;  // 1
localparam [3:0] OP_ALIGN = 4'd6;  // a * x^s, which is the same for all forms of one element
localparam [3:0] OP_UNALIGN = 4'd7;  // a / x^s

// The two points of the ladder, which the sequencer can exchange.
localparam [4:0] X0 = 5'd16, X1 = 5'd17, Z0 = 5'd18, Z1 = 5'd19;
localparam [4:0] T = 5'd20, U = 5'd21, P = 5'd22, Q = 5'd23, R = 5'd24;
// (f - x^m) * x^s.
localparam [4:0] TAIL = 5'd26;
// The word of MODULUS that holds -1/p modulo 2^64.
localparam [3:0] MONTGOMERY_WORD = 4'd15;

// The lines of the program that the sequencer runs itself. A line that looks at a result waits for it.
localparam [3:0] TAKE_SPAN = 4'd0;  // the result is TAIL: note its length, or fail
localparam [3:0] TEST = 4'd1;  // flag = the result is zero
localparam [3:0] NEEDS_B = 4'd2;  // fail if the flag is set
localparam [3:0] NEEDS_ZERO = 4'd3;  // fail unless it is; a check of the point ends here
localparam [3:0] JUMP_IF_FLAG = 4'd4;
localparam [3:0] JUMP = 4'd5;
localparam [3:0] SWAP_BY_SCALAR = 4'd6;  // exchange the points if bit `count` of the scalar is set
localparam [3:0] SWAP_BY_FLAG = 4'd7;
localparam [3:0] UNSWAP = 4'd8;  // also sets `count` to the top bit that m - 1 can have
localparam [3:0] LOOP = 4'd9;  // count down, and jump unless it was 0
localparam [3:0] EXTEND_CHAIN = 4'd10;  // repeats = chain; then append bit `count` of m - 1 to chain
localparam [3:0] REPEAT = 4'd11;  // count repeats down, and jump if any are left
localparam [3:0] JUMP_IF_EVEN = 4'd12;  // if chain is
localparam [3:0] FINISH = 4'd13;

/* verilator lint_on UNUSEDPARAM */
