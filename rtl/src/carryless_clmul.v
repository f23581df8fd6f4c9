// The carry-less product of two words by the schoolbook method, a cycle later.
module carryless_clmul #(
    parameter WIDTH = 64
) (
    input wire clock,
    input wire [WIDTH-1:0] a,
    input wire [WIDTH-1:0] b,
    output reg [2*WIDTH-1:0] product
);
  wire [WIDTH-1:0] reversed;
  wire [2*WIDTH-1:0] columns;

  genvar k;
  generate
    for (k = 0; k < WIDTH; k = k + 1) begin : column
      assign reversed[k] = b[WIDTH-1-k];
      assign columns[k] = ^(a & (reversed >> (WIDTH - 1 - k)));
      assign columns[WIDTH+k] = ^(a & (reversed << (k + 1)));
    end
  endgenerate

  always @(posedge clock) product <= columns;
endmodule
