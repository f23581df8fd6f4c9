// Operations, slots, commands and errors. Each module that needs some includes them all.
/* verilator lint_off UNUSEDPARAM */

// What the host may ask for. In GF(2^m):
localparam [3:0] OP_ADD = 4'd0;  // a + b
localparam [3:0] OP_MUL = 4'd1;  // a * b
localparam [3:0] OP_SQUARE = 4'd2;  // a^2
localparam [3:0] OP_COPY = 4'd3;  // a
// In GF(p), where R is 2^64 to the number of words:
localparam [3:0] OP_PRIME_ADD = 4'd8;  // a + b
localparam [3:0] OP_PRIME_SUB = 4'd9;  // a - b
localparam [3:0] OP_PRIME_MUL = 4'd10;  // a * b / R

// What only the sequencer asks for, in GF(2^m). Here s takes m up to a whole number of words.
localparam [3:0] OP_SQUARE_SUM = 4'd4;  // (a + b)^2
localparam [3:0] OP_ONE = 4'd5;  // 1
localparam [3:0] OP_ALIGN = 4'd6;  // a * x^s, which is the same for all forms of one element
localparam [3:0] OP_UNALIGN = 4'd7;  // a / x^s

// Memory is 32 slots of 16 words. The host can reach the first 16.
localparam [4:0] MODULUS = 5'd0, CURVE_A = 5'd1, CURVE_B = 5'd2;
localparam [4:0] POINT_X = 5'd4, POINT_Y = 5'd5, RESULT_X = 5'd6, RESULT_Y = 5'd7;
// The two points of the ladder, which the sequencer can exchange.
localparam [4:0] X0 = 5'd16, X1 = 5'd17, Z0 = 5'd18, Z1 = 5'd19;
localparam [4:0] T = 5'd20, U = 5'd21, P = 5'd22, Q = 5'd23, R = 5'd24;
// (f - x^m) * x^s.
localparam [4:0] TAIL = 5'd26;
// The word of MODULUS that holds -1/p modulo 2^64.
localparam [3:0] MONTGOMERY_WORD = 4'd15;

localparam [1:0] COMMAND_INSTRUCTION = 2'd0, COMMAND_MULTIPLY = 2'd1;
localparam [1:0] COMMAND_CHECK = 2'd2, COMMAND_WIPE = 2'd3;

localparam [2:0] NO_ERROR = 3'd0, BAD_COMMAND = 3'd1, BAD_SIZE = 3'd2, BAD_MODULUS = 3'd3;
localparam [2:0] SINGULAR_CURVE = 3'd4, NOT_ON_CURVE = 3'd5;

/* verilator lint_on UNUSEDPARAM */
