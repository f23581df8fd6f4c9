// carryless_axi round the stand-ins, with all that goes in or out of it as ports, and its registers too.
// When Yosys flattens the design, it joins each wire that is marked `hierconn` to the one of that name.
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */
module wrapper #(
    parameter FIELD = 0,
    parameter PORTS = FIELD == 0 ? 2 : 1
) (
    input wire clock, resetn,
    input wire awvalid, wvalid, bready, arvalid, rready,
    input wire [11:0] awaddr, araddr,
    input wire [31:0] wdata,
    input wire [3:0] wstrb,
    output wire irq, awready, wready, bvalid, arready, rvalid,
    output wire [1:0] bresp, rresp,
    output wire [31:0] rdata,

    // What the stand-ins say, and what they hear, apart from the scalar's bit.
    input wire [90+73*PORTS:0] said,
    output wire [112+73*PORTS:0] heard,
    output wire scalar_bit,

    output wire multiplies,
    output wire [4:0] phase,
    output wire writes,
    // The registers that no output shows, but for `data` and those of the scalar.
    output wire [77:0] hidden
);
  carryless_axi #(.FIELD(FIELD)) axi (
      .aclk(clock), .aresetn(resetn), .irq(irq),
      .s_axi_awvalid(awvalid), .s_axi_awready(awready), .s_axi_awaddr(awaddr),
      .s_axi_wvalid(wvalid), .s_axi_wready(wready), .s_axi_wdata(wdata), .s_axi_wstrb(wstrb),
      .s_axi_bvalid(bvalid), .s_axi_bready(bready), .s_axi_bresp(bresp),
      .s_axi_arvalid(arvalid), .s_axi_arready(arready), .s_axi_araddr(araddr),
      .s_axi_rvalid(rvalid), .s_axi_rready(rready), .s_axi_rdata(rdata), .s_axi_rresp(rresp)
  );

  (* hierconn *) wire [90+9*PORTS:0] \axi.engine.core.said ;
  (* hierconn *) wire [37+64*PORTS:0] \axi.engine.core.heard ;
  (* hierconn *) wire [64*PORTS-1:0] \axi.engine.slots.memory.said ;
  (* hierconn *) wire [74+9*PORTS:0] \axi.engine.slots.memory.heard ;
  assign {\axi.engine.core.said , \axi.engine.slots.memory.said } = said;
  assign heard = {\axi.engine.core.heard , \axi.engine.slots.memory.heard };

  (* hierconn *) wire \axi.engine.scalar_bit , \axi.engine.multiplies , \axi.writes ;
  (* hierconn *) wire [4:0] \axi.phase ;
  assign {scalar_bit, multiplies} = {\axi.engine.scalar_bit , \axi.engine.multiplies };
  assign {phase, writes} = {\axi.phase , \axi.writes };

  (* hierconn *) wire \axi.is_whole , \axi.done , \axi.refused , \axi.interrupts , \axi.start , \axi.is_infinity ;
  (* hierconn *) wire \axi.engine.commands.is_known , \axi.engine.commands.is_after_reset ;
  (* hierconn *) wire [11:0] \axi.address ;
  (* hierconn *) wire [2:0] \axi.error , \axi.engine.commands.state ;
  (* hierconn *) wire [8:0] \axi.engine.wipe_address , \axi.engine.slots.other_address ;
  (* hierconn *) wire [31:0] \axi.engine.slots.other_data ;
  (* hierconn *) wire [1:0] \axi.engine.slots.other_halves ;
  assign hidden = {
    \axi.is_whole , \axi.done , \axi.refused , \axi.interrupts , \axi.start , \axi.is_infinity ,
    \axi.engine.commands.is_known , \axi.engine.commands.is_after_reset , \axi.address , \axi.error ,
    \axi.engine.commands.state , \axi.engine.wipe_address , \axi.engine.slots.other_address ,
    \axi.engine.slots.other_data , \axi.engine.slots.other_halves
  };
endmodule
