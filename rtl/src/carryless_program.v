// The small core's program. A line is {is_control, op, d, a, b}, and a jump has its target in the low bits.
module carryless_program (
    input wire [6:0] address,
    // The host's instruction, which two routines take in.
    input wire [18:0] instruction,
    output reg [19:0] line
);
  `include "carryless_small_codes.vh"

  function [19:0] binary(input [3:0] op, input [4:0] d, input [4:0] a, input [4:0] b);
    binary = {1'b0, op, d, a, b};
  endfunction
  function [19:0] unary(input [3:0] op, input [4:0] d, input [4:0] a);
    unary = {1'b0, op, d, a, a};
  endfunction
  function [19:0] jump(input [3:0] op, input [6:0] target);
    jump = {1'b1, op, 8'd0, target};
  endfunction
  function [19:0] control(input [3:0] op);
    control = {1'b1, op, 15'd0};
  endfunction

  wire [4:0] host_d = instruction[14:10];

  always @*
    case (address)
      // The host's instruction in GF(p).
      0: line = {1'b0, instruction};
      1: line = control(FINISH);
      // All else starts here. A command on a point jumps.
      2: line = unary(OP_ALIGN, TAIL, MODULUS);
      3: line = jump(TAKE_SPAN, 8);
      // The host's instruction in GF(2^m), whose result is then reduced fully.
      4: line = {1'b0, instruction};
      5: line = unary(OP_ALIGN, host_d, host_d);
      6: line = unary(OP_UNALIGN, host_d, host_d);
      7: line = control(FINISH);

      // b is not zero, and (x + y) * y + (x + a) * x^2 + b is.
      8: line = unary(OP_ALIGN, T, CURVE_B);
      9: line = control(TEST);
      10: line = control(NEEDS_B);
      11: line = binary(OP_ADD, T, POINT_X, POINT_Y);
      12: line = binary(OP_ADD, P, POINT_X, CURVE_A);
      13: line = unary(OP_SQUARE, R, POINT_X);
      14: line = binary(OP_MUL, T, T, POINT_Y);
      15: line = binary(OP_MUL, P, P, R);
      16: line = binary(OP_ADD, T, T, CURVE_B);
      17: line = binary(OP_ADD, T, T, P);
      18: line = unary(OP_ALIGN, T, T);
      19: line = control(TEST);
      20: line = control(NEEDS_ZERO);

      // The ladder starts from infinity, (1 : 0), and the point. The flag is set if b = 1.
      21: line = unary(OP_ONE, X0, POINT_X);
      22: line = unary(OP_COPY, X1, POINT_X);
      23: line = binary(OP_ADD, Z0, POINT_X, POINT_X);
      24: line = unary(OP_ONE, Z1, POINT_X);
      25: line = binary(OP_ADD, T, CURVE_B, X0);
      26: line = unary(OP_ALIGN, T, T);
      27: line = control(TEST);

      // Lopez and Dahab's step, in an order in which few lines wait for the one before.
      //   Z1 = (X0*Z1 + X1*Z0)^2    X1 = x*Z1 + X0*Z1 * X1*Z0
      //   Z0 = X0^2 * Z0^2          X0 = X0^4 + b*Z0^4
      28: line = control(SWAP_BY_SCALAR);
      29: line = unary(OP_SQUARE, Q, Z0);
      30: line = binary(OP_MUL, T, X0, Z1);
      31: line = binary(OP_MUL, U, X1, Z0);
      32: line = unary(OP_SQUARE, P, X0);
      33: line = binary(OP_SQUARE_SUM, Z1, T, U);
      34: line = binary(OP_MUL, T, T, U);
      35: line = binary(OP_MUL, U, POINT_X, Z1);
      36: line = binary(OP_MUL, Z0, P, Q);
      37: line = jump(JUMP_IF_FLAG, 44);
      38: line = unary(OP_SQUARE, R, Q);
      39: line = unary(OP_SQUARE, P, P);
      40: line = binary(OP_MUL, R, CURVE_B, R);
      41: line = binary(OP_ADD, X1, T, U);
      42: line = binary(OP_ADD, X0, P, R);
      43: line = jump(JUMP, 46);
      44: line = binary(OP_ADD, X1, T, U);
      45: line = binary(OP_SQUARE_SUM, X0, P, Q);
      46: line = jump(LOOP, 28);
      47: line = control(UNSWAP);

      // Over R = x*Z0*Z1, the result's x is Q, and its y is y + (x + Q/R) * T/R.
      48: line = binary(OP_MUL, P, Z0, Z1);
      49: line = binary(OP_MUL, T, POINT_X, Z0);
      50: line = binary(OP_MUL, U, POINT_X, Z1);
      51: line = binary(OP_MUL, R, POINT_X, P);
      52: line = binary(OP_MUL, Q, X0, U);
      53: line = binary(OP_ADD, T, T, X0);
      54: line = binary(OP_ADD, U, U, X1);
      55: line = binary(OP_MUL, T, T, U);
      56: line = unary(OP_SQUARE, U, POINT_X);
      57: line = binary(OP_ADD, U, U, POINT_Y);
      58: line = binary(OP_MUL, U, U, P);
      59: line = binary(OP_ADD, T, T, U);

      // Itoh and Tsujii's inverse, which takes 0 to 0. P is R^(2^chain - 1), until chain is m - 1.
      60: line = unary(OP_ONE, P, POINT_X);
      61: line = control(EXTEND_CHAIN);
      62: line = unary(OP_COPY, U, P);
      63: line = unary(OP_SQUARE, U, U);
      64: line = jump(REPEAT, 63);
      65: line = binary(OP_MUL, P, P, U);
      66: line = jump(JUMP_IF_EVEN, 69);
      67: line = unary(OP_SQUARE, P, P);
      68: line = binary(OP_MUL, P, P, R);
      69: line = jump(LOOP, 61);
      70: line = unary(OP_SQUARE, P, P);

      71: line = binary(OP_MUL, X0, Q, P);
      72: line = binary(OP_MUL, T, T, P);
      73: line = binary(OP_ADD, U, X0, POINT_X);
      74: line = binary(OP_MUL, T, T, U);

      // If Z1 is 0, the result is minus the point.
      75: line = unary(OP_COPY, R, Z0);
      76: line = unary(OP_ALIGN, P, Z1);
      77: line = control(TEST);
      78: line = binary(OP_ADD, Z0, T, POINT_Y);
      79: line = unary(OP_COPY, X1, POINT_X);
      80: line = binary(OP_ADD, Z1, POINT_X, POINT_Y);
      81: line = control(SWAP_BY_FLAG);
      82: line = unary(OP_ALIGN, T, X0);
      83: line = unary(OP_ALIGN, U, Z0);

      // If the old Z0 is 0, it is infinity, which is written (0, 0). T is 0 already.
      84: line = control(UNSWAP);
      85: line = unary(OP_COPY, Z0, U);
      86: line = binary(OP_ADD, Z1, POINT_X, POINT_X);
      87: line = unary(OP_ALIGN, R, R);
      88: line = control(TEST);
      89: line = control(SWAP_BY_FLAG);
      90: line = unary(OP_UNALIGN, RESULT_X, T);
      91: line = unary(OP_UNALIGN, RESULT_Y, Z0);
      default: line = control(FINISH);
    endcase
endmodule
