// A polynomial of 2M bits modulo f, the polynomial that FIPS 186-4 gives for GF(2^M). It has no registers.
//
// This is unbalanced reduction: f is x^M plus a tail of low degree, so the part from x^M up is multiplied by the tail
// and added to the rest. Each tail has a degree below M/2, so the second time leaves nothing over.
module carryless_reducer #(
    parameter M = 163
) (
    input wire [2*M-1:0] value,
    output wire [M-1:0] reduced
);
  // The tail is x^K3 + x^K2 + x^K1 + 1. A trinomial has K2 = K1, so that those two terms cancel.
  localparam K3 = M == 163 ? 7 : M == 233 ? 74 : M == 283 ? 12 : M == 409 ? 87 : 10;
  localparam K2 = M == 163 ? 6 : M == 283 ? 7 : M == 571 ? 5 : 0;
  localparam K1 = M == 163 ? 3 : M == 283 ? 5 : M == 571 ? 2 : 0;

  function [2*M-1:0] folded(input [2*M-1:0] v);
    reg [2*M-1:0] over;
    begin
      over = v >> M;
      folded = {{M{1'b0}}, v[M-1:0]} ^ over ^ over << K3 ^ (over << K2 ^ over << K1);
    end
  endfunction

  wire [M-1:0] unused_zeros;
  assign {unused_zeros, reduced} = folded(folded(value));
endmodule
