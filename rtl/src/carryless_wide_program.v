// The wide core's program. carryless_wide_line.vh says what a line can do, and docs/accelerator-design.md
// gives the method. The formulas are Lopez and Dahab's (CHES 1999).
module carryless_wide_program (
    input wire [6:0] address,
    output reg [36:0] line
);
  `include "carryless_codes.vh"
  `include "carryless_wide_line.vh"

  // The file. The ladder holds the sum (XS : ZS) and the double (XD : ZD) that it last made. At its end they are
  // put in order, as the product (X0 : Z0) and the product plus the point (X1 : Z1).
  localparam [3:0] X = 4'd1, Y = 4'd2, ROOT_B = 4'd3, ZS = 4'd4, XD = 4'd5, ZD = 4'd6;
  localparam [3:0] X0 = 4'd8, Z0 = 4'd9, X1 = 4'd10, Z1 = 4'd11, T = 4'd12, U = 4'd13, Q = 4'd14, R = 4'd15;

  localparam [LINE-1:0] NOTHING = 0, BIT = 1;
  localparam [LINE-1:0] ACCUMULATE = BIT << ACCUMULATES, KEEP_S = BIT << KEEPS_S, TEST = BIT << TESTS;
  // What the multiplier and the adder can take.
  localparam [5:0] P = 6'd1, S = 6'd2, H = 6'd4, ONE = 6'd8, SQUARE = 6'd16, PRODUCT = 6'd32, NONE = 6'd0;

  function [LINE-1:0] flag(input integer place, input [5:0] sources, input [5:0] source);
    flag = (sources & source) != 0 ? BIT << place : NOTHING;
  endfunction
  function [LINE-1:0] multiply(input [5:0] a, input [5:0] b);
    multiply = flag(A_P, a, P) | flag(A_S, a, S) | flag(A_H, a, H) |
        flag(B_P, b, P) | flag(B_H, b, H) | flag(B_SQUARE, b, SQUARE) | flag(B_PRODUCT, b, PRODUCT);
  endfunction
  // One sum or the other: the half of a swap that is needed.
  function [LINE-1:0] either(input [5:0] straight, input [5:0] swapped);
    either = flag(ADDS_P, straight, P) | flag(ADDS_S, straight, S) | flag(ADDS_H, straight, H) |
        flag(ADDS_P + 1, swapped, P) | flag(ADDS_S + 1, swapped, S) | flag(ADDS_H + 1, swapped, H);
  endfunction
  function [LINE-1:0] sum(input [5:0] terms);
    sum = either(terms, terms) | flag(ADDS_ONE, terms, ONE);
  endfunction
  function [LINE-1:0] square(input [LINE-1:0] adder);
    square = adder | BIT << SQUARES;
  endfunction
  function [LINE-1:0] read(input [3:0] register);
    read = {{LINE - 4{1'b0}}, register} << READS;
  endfunction
  function [LINE-1:0] write(input [3:0] register);
    write = {{LINE - 4{1'b0}}, register} << WRITES;
  endfunction
  function [LINE-1:0] order(input [3:0] code, input [6:0] argument);
    order = {argument, code, {ORDER{1'b0}}};
  endfunction
  function [LINE-1:0] load(input [4:0] slot);
    load = order(LOAD, {2'd0, slot}) | sum(P);
  endfunction
  function [LINE-1:0] store(input [4:0] slot);
    store = order(STORE, {2'd0, slot});
  endfunction
  function [LINE-1:0] fail(input [3:0] code, input [2:0] error);
    fail = order(code, {4'd0, error});
  endfunction

  // A round of the ladder, with T = XD*ZS and U = XS*ZD, and with (X : Z) for the point that the swap picks:
  //
  //   ZS = (T + U)^2     XS = T*U + x*ZS     ZD = X^2 * Z^2     XD = (X^2 + sqrt(b)*Z^2)^2
  //
  // Rounds overlap, so that every line starts a product. Each begins as the one before has T + U in H.
  localparam [LINE-1:0] START_X_ZS = read(X) | square(sum(H)) | write(ZS) | multiply(P, SQUARE);
  localparam [LINE-1:0] START_ZD = read(XD) | square(sum(P | H)) | write(XD) | multiply(S, P);
  localparam [LINE-1:0] START_T_U = multiply(H, PRODUCT) | ACCUMULATE;

  // A block RAM would take half of the cycle to give its line.
  always @*
    (* rom_style = "logic" *) case (address)
      // The modulus is the core's own, b is not zero, and (x + a)*x^2 + (x + y)*y + b is.
      0: line = load(MODULUS) | TEST;
      1: line = load(CURVE_A) | write(T);
      2: line = load(POINT_Y) | write(Y);
      3: line = load(POINT_X) | write(X);
      4: line = read(T) | sum(S) | multiply(P | S, SQUARE) | fail(FAIL_UNLESS_ZERO, BAD_MODULUS);
      5: line = read(Y) | multiply(P | S, P);
      6: line = load(CURVE_B) | write(ROOT_B) | TEST | ACCUMULATE;
      7: line = sum(S | H) | TEST;
      8: line = read(ROOT_B) | sum(P | ONE) | TEST;
      9: line = sum(ONE) | write(XD) | fail(FAIL_IF_ZERO, SINGULAR_CURVE);
      10: line = fail(FAIL_UNLESS_ZERO, NOT_ON_CURVE);
      11: line = order(END_IF_CHECKING, 0);

      // The flag is now set if b = 1. If not, its root is b squared m - 1 times.
      12: line = read(ROOT_B) | sum(P) | order(JUMP_IF_ZERO, 14);
      13: line = sum(S) | write(ROOT_B) | order(RAISE, 0);
      // With XD = H = 1 and all else 0, the double comes out as infinity, (1 : 0), and the sum as the point, (x : 1).
      14: line = read(XD) | multiply(P, P);
      15: line = NOTHING;
      16: line = order(JUMP_IF_ZERO, 28);

      // Six products a round. S has Z^2 from line 21 to line 18, and the file's XD has X^2 from line 20.
      17: line = START_X_ZS | KEEP_S;
      18: line = START_ZD;
      19: line = read(ZS) | sum(P) | multiply(S, P) | ACCUMULATE | order(SWAP_BY_BIT, 0);  // T. H becomes XS
      20: line = read(XD) | square(either(P, H)) | write(XD) | KEEP_S | multiply(H, PRODUCT);  // U. H becomes ZD
      21: line = read(ROOT_B) | square(either(H, S)) | multiply(P, SQUARE);
      22: line = START_T_U | KEEP_S | order(LOOP, 17);
      // The last round's products.
      23: line = START_X_ZS | KEEP_S;
      24: line = START_ZD;
      25: line = ACCUMULATE;
      26: line = sum(H) | order(SWAP_BACK, 0);
      27: line = sum(H) | write(ZD) | KEEP_S | order(JUMP, 37);

      // Five products a round, where b = 1.
      28: line = START_X_ZS;
      29: line = read(XD) | sum(H) | multiply(S, P) | order(SWAP_BY_BIT, 0);  // T. S becomes ZD
      30: line = read(ZS) | square(either(S, P)) | write(T) | multiply(S, PRODUCT | H) | ACCUMULATE;  // U. H becomes XS
      31: line = read(XD) | square(either(P, H)) | multiply(S, SQUARE);  // ZD
      32: line = read(T) | square(sum(P | S)) | write(XD) | START_T_U | order(LOOP, 28);
      // The last round's products.
      33: line = START_X_ZS;
      34: line = sum(H) | write(ZD);
      35: line = ACCUMULATE;
      36: line = sum(H) | order(SWAP_BACK, 0);

      // S has XS, and the last swap puts the points in order.
      37: line = read(XD) | either(P, S) | write(X0) | KEEP_S;
      38: line = read(XD) | either(S, P) | write(X1);
      39: line = read(ZS) | sum(P);
      40: line = read(ZD) | either(P, S) | write(Z0) | KEEP_S;
      41: line = read(ZD) | either(S, P) | write(Z1);

      // With R = x*Z0*Z1, Q = x*X0*Z1 and T = Q + X1*(x*Z0 + X0) + y*Z0*Z1,
      // the product's x is Q/R, and its y is y + (x + Q/R)*T/R.
      42: line = read(X0) | multiply(S, P) | KEEP_S;  // X0*Z1
      43: line = read(Z0) | multiply(S, P) | sum(P);  // Z0*Z1
      44: line = read(X) | multiply(S, P) | sum(P);  // x*Z0
      45: line = read(X1) | multiply(S, H) | sum(P);  // Q
      46: line = read(X0) | multiply(S, PRODUCT | P) | sum(H);  // T's second term
      47: line = read(Y) | multiply(S, P) | KEEP_S;  // and its third
      48: line = read(X) | multiply(S, P) | sum(H) | write(Q) | ACCUMULATE;  // R
      49: line = ACCUMULATE;
      50: line = sum(H) | write(T);
      51: line = sum(H) | write(R) | ACCUMULATE;

      // Itoh and Tsujii's inverse, which takes 0 to 0. H is R^(2^chain - 1), until chain is m - 1.
      52: line = sum(H) | write(U) | order(EXTEND_CHAIN, 0);
      53: line = sum(S) | order(RAISE, 0);
      54: line = read(U) | multiply(S, P);
      55: line = order(JUMP_IF_EVEN, 59);
      56: line = NOTHING;
      57: line = read(R) | sum(H) | multiply(P, SQUARE);
      58: line = NOTHING;
      59: line = order(LOOP, 52);

      // The square of H is 1/R. If R is 0 this gives (0, y), which is mended below.
      60: line = read(Q) | square(sum(H)) | multiply(P, SQUARE);
      61: line = read(T) | multiply(S, P);
      62: line = read(Z1) | sum(P) | TEST;
      63: line = read(X) | sum(H) | write(Q) | multiply(H | P, PRODUCT);
      64: line = read(Z0) | sum(P) | TEST;
      // If Z1 is 0, the product is minus the point, (x, x + y).
      65: line = read(Y) | sum(P) | order(SWAP_IF_ZERO, 0);
      66: line = read(X) | either(H | S, H | S | P) | write(T);
      67: line = read(Q) | sum(P);
      68: line = read(X) | either(S, S | P) | write(Q) | order(SWAP_IF_ZERO, 0);
      // If Z0 is 0, it is infinity, which is written (0, 0).
      69: line = read(T) | either(P, NONE) | write(T);
      70: line = read(Q) | store(RESULT_X);
      71: line = read(T) | store(RESULT_Y);
      default: line = order(END, 0);
    endcase
endmodule
