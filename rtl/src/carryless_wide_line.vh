// A line of the wide core's program. It is the OR of the fields below, and all of it happens in one step.
//
// The datapath has five registers, each of a whole element, and a file of 16 more:
//
//   P     what the line reads from the file
//   A, B  the multiplier's operands. Their product arrives two lines later, and is 0 if a line gives none
//   H     the product that arrived in the line before
//   S     the result of the line before, from the adder and squarers
/* verilator lint_off UNUSEDPARAM */
localparam LINE = 37;

// A is the sum of these.
localparam A_P = 0, A_S = 1, A_H = 2;
// B is the sum of these, where the square is that of the adder's sum.
localparam B_P = 3, B_H = 4, B_SQUARE = 5, B_PRODUCT = 6;
// H keeps its value, and the product is added to it.
localparam ACCUMULATES = 7;
// The adder takes P, S or H. Each has two bits: the first counts if the points are not swapped, the second if they are.
localparam ADDS_P = 8, ADDS_S = 10, ADDS_H = 12, ADDS_ONE = 14;
// The result is the adder's sum, unless this makes it the square.
localparam SQUARES = 15;
// S keeps its value, and the result goes only to the file.
localparam KEEPS_S = 16;
// From three lines on, the flag says whether this result was zero.
localparam TESTS = 17;
// Four bits each. The result can be read from two lines on. Register 0 takes those that are not needed.
localparam READS = 18, WRITES = 22;
// Four bits for one of the orders below, and seven for its argument.
localparam ORDER = 26, ARGUMENT = 30;

// Order 0 is none.
// These repeat their line. The argument of the first two is a slot.
localparam [3:0] LOAD = 4'd1;  // P is the slot's value in the last round, and anything before
localparam [3:0] STORE = 4'd2;  // the slot takes P
localparam [3:0] RAISE = 4'd3;  // the result is S squared `repeats` times
// These end the command. The argument of the first two is the error.
localparam [3:0] FAIL_IF_ZERO = 4'd4;
localparam [3:0] FAIL_UNLESS_ZERO = 4'd5;
localparam [3:0] END_IF_CHECKING = 4'd6;  // the command was only to check the point
localparam [3:0] END = 4'd7;  // the flag says that the product is infinity
// The argument of these is a line.
localparam [3:0] JUMP = 4'd8;
localparam [3:0] JUMP_IF_ZERO = 4'd9;
localparam [3:0] JUMP_IF_EVEN = 4'd10;  // if `chain` is
localparam [3:0] LOOP = 4'd11;  // count down, and jump unless `count` was 0
// These decide whether the points are swapped, from the next line on.
localparam [3:0] SWAP_BY_BIT = 4'd12;  // if bit `count` of the scalar differs from the bit above
localparam [3:0] SWAP_BACK = 4'd13;  // if its last bit was set. `count` is set for the inversion
localparam [3:0] SWAP_IF_ZERO = 4'd14;
// repeats = chain; then bit `count` of m - 1 is appended to chain.
localparam [3:0] EXTEND_CHAIN = 4'd15;

// The squarers in a row that RAISE uses, while that many squares are left.
localparam LEAP = 4;
/* verilator lint_on UNUSEDPARAM */
