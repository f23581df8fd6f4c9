// The carry-less product of two polynomials by Karatsuba's method, a cycle later.
//
// With a = a0 + a1*y and b = b0 + b1*y, it is a0*b0 + ((a0 + a1)*(b0 + b1) + a0*b0 + a1*b1)*y + a1*b1*y^2.
// The only registers are those of the leaves, so the sums before them and the sums after them are in different cycles.
module carryless_karatsuba #(
    parameter WIDTH = 163
) (
    input wire clock,
    input wire [WIDTH-1:0] a,
    input wire [WIDTH-1:0] b,
    output wire [2*WIDTH-1:0] product
);
  // Below this the sums of one more level cost more tables of four inputs than its products save.
  localparam WIDEST_LEAF = 24;
  localparam HIGH = WIDTH / 2, LOW = WIDTH - HIGH;

  generate
    if (WIDTH <= WIDEST_LEAF) begin : leaf
      carryless_clmul #(.WIDTH(WIDTH)) schoolbook (.clock(clock), .a(a), .b(b), .product(product));
    end else begin : halves
      wire [LOW-1:0] a0 = a[LOW-1:0], a1 = {{LOW - HIGH{1'b0}}, a[WIDTH-1:LOW]};
      wire [LOW-1:0] b0 = b[LOW-1:0], b1 = {{LOW - HIGH{1'b0}}, b[WIDTH-1:LOW]};
      wire [2*LOW-1:0] low, sum;
      wire [2*HIGH-1:0] high;
      carryless_karatsuba #(.WIDTH(LOW)) lows (.clock(clock), .a(a0), .b(b0), .product(low));
      carryless_karatsuba #(.WIDTH(LOW)) sums (.clock(clock), .a(a0 ^ a1), .b(b0 ^ b1), .product(sum));
      carryless_karatsuba #(.WIDTH(HIGH)) highs (.clock(clock), .a(a1[HIGH-1:0]), .b(b1[HIGH-1:0]), .product(high));
      wire [2*LOW-1:0] middle = sum ^ low ^ {{2 * (LOW - HIGH) {1'b0}}, high};
      assign product = {high, low} ^ {{2 * HIGH - LOW{1'b0}}, middle, {LOW{1'b0}}};
    end
  endgenerate
endmodule
