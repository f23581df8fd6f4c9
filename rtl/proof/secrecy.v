// No read depends on the scalar, but through what a core makes of its bits in a multiplication.
//
// Two wrappers start alike but for their scalars, and get the same accesses, but for the data that is written to the
// scalar. Then all of their outputs stay the same, and so does all that their cores and memories are given.
// The one exception is the scalar's bit, and that is 0 unless a multiplication runs.
module secrecy #(
    parameter FIELD = 0,
    parameter PORTS = FIELD == 0 ? 2 : 1
) (
    input wire clock, resetn,
    input wire awvalid, wvalid, bready, arvalid, rready,
    input wire [11:0] awaddr, araddr,
    input wire [31:0] wdata, other_secret,
    input wire [3:0] wstrb,
    input wire [90+73*PORTS:0] said
);
  wire is_secret = awaddr >= 12'h100 && awaddr < 12'h148;

  for (genvar i = 0; i < 2; i++) begin : copy
    wire irq, awready, wready, bvalid, arready, rvalid, scalar_bit, multiplies, writes;
    wire [1:0] bresp, rresp;
    wire [31:0] rdata;
    wire [4:0] phase;
    wire [112+73*PORTS:0] heard;
    wire [77:0] hidden;
    wrapper #(.FIELD(FIELD)) wrapper (.wdata(i == 1 && is_secret ? other_secret : wdata), .*);
    wire [239+73*PORTS:0] all = {
      irq, awready, wready, bvalid, arready, rvalid, bresp, rresp, rdata, heard, multiplies, phase, writes, hidden
    };
  end

  // The first two cycles are a reset, which is how long it takes to reach every register that it clears.
  reg [1:0] has_begun = 0;
  always @(posedge clock) begin
    has_begun <= {has_begun[0], 1'b1};
    if (!has_begun[1]) assume (!resetn && copy[0].all == copy[1].all);
    if (has_begun[1]) begin
      assert (copy[0].all == copy[1].all);
      if (!$past(copy[0].multiplies)) assert (!copy[0].scalar_bit && !copy[1].scalar_bit);
      assert ($onehot0(copy[0].phase));
    end
  end
endmodule
