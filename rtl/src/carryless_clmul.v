// The carry-less product of two words, a cycle later.
module carryless_clmul (
    input wire clock,
    input wire [63:0] a,
    input wire [63:0] b,
    output reg [127:0] product
);
  wire [63:0] reversed;
  wire [127:0] columns;

  genvar k;
  generate
    for (k = 0; k < 64; k = k + 1) begin : column
      assign reversed[k] = b[63-k];
      assign columns[k] = ^(a & (reversed >> (63 - k)));
      assign columns[64+k] = ^(a & (reversed << (k + 1)));
    end
  endgenerate

  always @(posedge clock) product <= columns;
endmodule
