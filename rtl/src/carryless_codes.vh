// The operations, slots, commands and errors that the host knows. Each module that needs some includes them all.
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

// Memory is 32 slots of 16 words. The host can reach the first 16.
localparam [4:0] MODULUS = 5'd0, CURVE_A = 5'd1, CURVE_B = 5'd2;
localparam [4:0] POINT_X = 5'd4, POINT_Y = 5'd5, RESULT_X = 5'd6, RESULT_Y = 5'd7;

localparam [1:0] COMMAND_INSTRUCTION = 2'd0, COMMAND_MULTIPLY = 2'd1;
localparam [1:0] COMMAND_CHECK = 2'd2, COMMAND_WIPE = 2'd3;

localparam [2:0] NO_ERROR = 3'd0, BAD_COMMAND = 3'd1, BAD_SIZE = 3'd2, BAD_MODULUS = 3'd3;
localparam [2:0] SINGULAR_CURVE = 3'd4, NOT_ON_CURVE = 3'd5;

/* verilator lint_on UNUSEDPARAM */
