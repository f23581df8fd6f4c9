// An element of GF(2^M) squared TIMES times. It has no registers. A square puts a zero after each bit, and reduces.
module carryless_squarer #(
    parameter M = 163,
    parameter TIMES = 1
) (
    input wire [M-1:0] value,
    output wire [M-1:0] power
);
  function [2*M-1:0] spread(input [M-1:0] v);
    integer i;
    for (i = 0; i < M; i = i + 1) spread[2*i+:2] = {1'b0, v[i]};
  endfunction

  wire [M-1:0] square;
  carryless_reducer #(.M(M)) reducer (.value(spread(value)), .reduced(square));

  generate
    if (TIMES == 1) begin : once
      assign power = square;
    end else begin : again
      carryless_squarer #(.M(M), .TIMES(TIMES - 1)) rest (.value(square), .power(power));
    end
  endgenerate
endmodule
