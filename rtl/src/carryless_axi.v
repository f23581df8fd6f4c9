// The accelerator, as an AXI4-Lite subordinate. docs/hardware.md has the register map.
module carryless_axi #(
    // For the small core: its carry-less multipliers of 64 by 64 bits, from 1 to 3.
    parameter LANES = 1,
    // 0 for the small core. For the wide one, the degree of its field: 163, 233, 283, 409 or 571.
    parameter FIELD = 0,
    // For the wide core: the cycles from one product to the next, which are 1, 3 or 9. More take less area.
    parameter PASSES = 1
) (
    input wire aclk,
    input wire aresetn,
    output reg irq,

    input wire s_axi_awvalid,
    output wire s_axi_awready,
    input wire [11:0] s_axi_awaddr,
    input wire s_axi_wvalid,
    output wire s_axi_wready,
    input wire [31:0] s_axi_wdata,
    input wire [3:0] s_axi_wstrb,
    output wire s_axi_bvalid,
    input wire s_axi_bready,
    output wire [1:0] s_axi_bresp,

    input wire s_axi_arvalid,
    output wire s_axi_arready,
    input wire [11:0] s_axi_araddr,
    output wire s_axi_rvalid,
    input wire s_axi_rready,
    output reg [31:0] s_axi_rdata,
    output wire [1:0] s_axi_rresp
);
  localparam [11:0] IDENTITY = 12'h000, STATUS = 12'h004, INTERRUPT = 12'h008, SIZE = 12'h00c;
  localparam [11:0] COMMAND = 12'h010, SCALAR = 12'h100, SCALAR_END = 12'h148;
  localparam [7:0] VERSION = 8'd1;
  localparam CORE = FIELD == 0 ? LANES : 128 + (FIELD + 7) / 8;

  // One access at a time, with a bit for each cycle of it: accept, decide, act, wait for memory, answer.
  reg [4:0] phase;
  reg reset, writes, is_whole, is_allowed;
  reg [11:0] address;
  reg [31:0] data;

  assign s_axi_awready = phase[0] && writes;
  assign s_axi_wready = s_axi_awready;
  assign s_axi_arready = phase[0] && !writes;
  assign s_axi_bvalid = phase[4] && writes;
  assign s_axi_rvalid = phase[4] && !writes;
  assign s_axi_bresp = {!is_allowed, 1'b0};
  assign s_axi_rresp = s_axi_bresp;

  wire busy, finishes, is_infinity;
  wire [2:0] error;
  wire [31:0] memory_data;
  reg done, refused, interrupts, start;
  reg [9:0] size;

  wire is_memory = address[11];
  wire is_scalar = address >= SCALAR && address < SCALAR_END;
  wire is_open = address == STATUS || address == INTERRUPT;
  wire may_write = is_open || !busy && (is_memory || is_scalar || address == SIZE || address == COMMAND);
  wire may_read = is_open || address == IDENTITY || address == SIZE || !busy && is_memory;
  wire stores = phase[2] && is_allowed && writes;

  always @(posedge aclk) begin
    reset <= !aresetn;
    if (phase == 0) begin
      // Reads and writes take turns, so that neither starves.
      if (s_axi_awvalid && s_axi_wvalid && !(writes && s_axi_arvalid)) {phase, writes} <= {5'd1, 1'b1};
      else if (s_axi_arvalid) {phase, writes} <= {5'd1, 1'b0};
    end else if (!phase[4] || (writes ? s_axi_bready : s_axi_rready)) phase <= phase << 1;

    if (phase[0]) begin
      address <= writes ? s_axi_awaddr : s_axi_araddr;
      {data, is_whole} <= {s_axi_wdata, !writes || &s_axi_wstrb};
    end
    if (phase[1]) is_allowed <= is_whole && address[1:0] == 0 && (writes ? may_write : may_read);
    // It may have been a word of the scalar.
    if (phase[4]) data <= 32'd0;

    if (phase[3]) begin
      if (!is_allowed || writes) s_axi_rdata <= 32'd0;
      else if (is_memory) s_axi_rdata <= memory_data;
      else if (address == IDENTITY) s_axi_rdata <= {16'hc1e5, VERSION, CORE[7:0]};
      else if (address == STATUS) s_axi_rdata <= {21'd0, error, 4'd0, is_infinity, refused, done, busy};
      else if (address == INTERRUPT) s_axi_rdata <= {31'd0, interrupts};
      else s_axi_rdata <= {22'd0, size};
    end

    start <= stores && address == COMMAND;
    // A size that is too large must not wrap round to a good one.
    if (stores && address == SIZE) size <= data[31:10] == 0 ? data[9:0] : 10'd0;
    if (stores && address == INTERRUPT) interrupts <= data[0];
    done <= finishes || done && !start && !(stores && address == STATUS && data[1]);
    refused <= phase[2] && !is_allowed || refused && !(stores && address == STATUS && data[2]);
    irq <= done && interrupts;

    if (reset || !aresetn) {phase, writes, data, done, refused, interrupts, start, size, irq} <= 0;
  end

  carryless_engine #(.LANES(LANES), .FIELD(FIELD), .PASSES(PASSES)) engine (
      .clock(aclk),
      .reset(reset),
      .size(size),
      .start(start),
      .scalar_write(stores && address[11:8] == SCALAR[11:8]),
      .slot_write(stores && is_memory),
      .address(address[10:2]),
      .data(data),
      .slot_data(memory_data),
      .busy(busy),
      .finishes(finishes),
      .error(error),
      .is_infinity(is_infinity)
  );

  // Verilog-2005 has no other way to refuse a parameter.
  generate
    if (LANES < 1 || LANES > 3) begin : bad_lanes
      LANES_must_be_from_1_to_3 refusal ();
    end
    if (FIELD != 0 && FIELD != 163 && FIELD != 233 && FIELD != 283 && FIELD != 409 && FIELD != 571) begin : bad_field
      FIELD_must_be_0_163_233_283_409_or_571 refusal ();
    end
    if (PASSES != 1 && PASSES != 3 && PASSES != 9) begin : bad_passes
      PASSES_must_be_1_3_or_9 refusal ();
    end
    if (FIELD == 0 ? PASSES != 1 : LANES != 1) begin : other_core
      PASSES_needs_a_FIELD_and_LANES_needs_none refusal ();
    end
  endgenerate
endmodule
