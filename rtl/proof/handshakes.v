// The wrapper keeps the rules of AXI4-Lite (Arm IHI 0022, A3.1 to A3.3), with any manager that keeps them.
module handshakes #(
    parameter FIELD = 0,
    parameter PORTS = FIELD == 0 ? 2 : 1
) (
    input wire clock, resetn,
    input wire awvalid, wvalid, bready, arvalid, rready,
    input wire [11:0] awaddr, araddr,
    input wire [31:0] wdata,
    input wire [3:0] wstrb,
    input wire [90+73*PORTS:0] said
);
  wire awready, wready, bvalid, arready, rvalid, writes;
  wire [1:0] bresp, rresp;
  wire [31:0] rdata;
  wire [4:0] phase;
  /* verilator lint_off PINMISSING */
  wrapper #(.FIELD(FIELD)) wrapper (
      .clock, .resetn, .awvalid, .wvalid, .bready, .arvalid, .rready, .awaddr, .araddr, .wdata, .wstrb, .said,
      .awready, .wready, .bvalid, .arready, .rvalid, .bresp, .rresp, .rdata, .phase, .writes
  );

  // Whether each has been accepted and not yet answered, and the cycles since.
  reg owes_write, owes_read;
  reg [2:0] age;
  // The cycles that a request has waited, apart from those in which the manager left an answer waiting.
  reg [3:0] write_wait, read_wait;
  reg has_begun = 0, reads_scalar;
  wire is_stalled = bvalid && !bready || rvalid && !rready;

  always @(posedge clock) begin
    has_begun <= 1;
    owes_write <= resetn && (awvalid && awready || owes_write && !(bvalid && bready));
    owes_read <= resetn && (arvalid && arready || owes_read && !(rvalid && rready));
    age <= owes_write || owes_read ? age + {2'd0, age < 3} : 0;
    write_wait <= resetn && awvalid && wvalid && !awready ? write_wait + {3'd0, !is_stalled} : 0;
    read_wait <= resetn && arvalid && !arready ? read_wait + {3'd0, !is_stalled} : 0;
    if (arready) reads_scalar <= araddr >= 12'h100 && araddr < 12'h148;

    // The manager starts with a reset, asks for nothing just after one, and holds a request until it is accepted.
    if (!has_begun) assume (!resetn);
    if (has_begun && !$past(resetn)) assume (!awvalid && !wvalid && !arvalid);
    if (has_begun && $past(resetn) && resetn) begin
      if ($past(awvalid && !awready)) assume (awvalid && $stable(awaddr));
      if ($past(wvalid && !wready)) assume (wvalid && $stable({wdata, wstrb}));
      if ($past(arvalid && !arready)) assume (arvalid && $stable(araddr));
    end

    if (has_begun && !$past(resetn)) assert (!bvalid && !rvalid);
    if (has_begun && resetn) begin
      // An address and its data are accepted together, one access at a time.
      assert (awready == wready && (!awready || awvalid && wvalid) && (!arready || arvalid));
      assert (!(awready || arready) || !owes_write && !owes_read);
      // Each gets one answer, in the fourth cycle after, which stands until it is taken.
      assert (bvalid == (owes_write && age == 3) && rvalid == (owes_read && age == 3));
      if ($past(resetn && bvalid && !bready)) assert (bvalid && $stable(bresp));
      if ($past(resetn && rvalid && !rready)) assert (rvalid && $stable({rresp, rdata}));
      // The answer is OKAY or SLVERR. A read of the scalar is refused, and a refused read gives 0.
      if (bvalid) assert (!bresp[0]);
      if (rvalid) assert (rresp == 0 && !reads_scalar || rresp == 2 && rdata == 0);
      // Neither reads nor writes starve.
      assert (write_wait <= 11 && read_wait <= 11);

      // What makes the induction go through.
      assert (phase[4:1] == {3'd0, owes_write || owes_read} << age && $onehot0(phase));
      assert ({owes_write, owes_read} == (phase[4:1] == 0 ? 2'b00 : {writes, !writes}));
      if (phase[4]) assert ((writes ? read_wait : write_wait) <= 9 && (writes ? write_wait : read_wait) <= 3);
    end
  end
endmodule
