// A bench in plain Verilog, on the file that +vectors names: `carryless vectors --curve sect163k1 --count 5`.
// With four-valued logic it shows that no result depends on a register that was never set.
module readmemh_bench #(
    parameter FIELD = 0,
    parameter PASSES = 1
);
  reg [163:0] vectors[0:29];
  reg [8191:0] path;
  reg clock = 0, resetn = 0, writing = 0, reading = 0;
  reg [11:0] address;
  reg [31:0] data;
  wire irq, write_ready, read_ready, written, was_read;
  wire [31:0] read_data;

  always #1 clock = !clock;

  carryless_axi #(.FIELD(FIELD), .PASSES(PASSES)) core (
      .aclk(clock),
      .aresetn(resetn),
      .irq(irq),
      .s_axi_awvalid(writing),
      .s_axi_awready(write_ready),
      .s_axi_awaddr(address),
      .s_axi_wvalid(writing),
      .s_axi_wready(),
      .s_axi_wdata(data),
      .s_axi_wstrb(4'hf),
      .s_axi_bvalid(written),
      .s_axi_bready(1'b1),
      .s_axi_bresp(),
      .s_axi_arvalid(reading),
      .s_axi_arready(read_ready),
      .s_axi_araddr(address),
      .s_axi_rvalid(was_read),
      .s_axi_rready(1'b1),
      .s_axi_rdata(read_data),
      .s_axi_rresp()
  );

  task access(input writes, input [11:0] offset, input [31:0] value);
    begin
      @(negedge clock) {writing, reading, address, data} = {writes, !writes, offset, value};
      while (!write_ready && !read_ready) @(negedge clock);
      @(negedge clock) {writing, reading} = 0;
      while (!written && !was_read) @(negedge clock);
    end
  endtask

  // Writes a value, or else reads and compares it.
  task transfer(input writes, input [11:0] offset, input [191:0] value);
    integer i;
    for (i = 0; i < 6; i = i + 1) begin
      access(writes, offset + 4 * i, value[32*i+:32]);
      if (!writes && read_data !== value[32*i+:32]) $fatal(1, "wrong at %h: %h", address, read_data);
    end
  endtask

  initial #100000 $fatal(1, "the core hangs");

  initial begin
    if (!$value$plusargs("vectors=%s", path)) $fatal(1, "no vectors");
    $readmemh(path, vectors);
    @(negedge clock) @(negedge clock) resetn = 1;
    repeat (520) @(negedge clock);
    access(1, 12'h008, 1);
    access(1, 12'h00c, vectors[0]);
    transfer(1, 12'h800, vectors[1]);
    transfer(1, 12'h880, vectors[2]);
    transfer(1, 12'h900, vectors[3]);
    transfer(1, 12'h100, vectors[25]);
    transfer(1, 12'ha00, vectors[26]);
    transfer(1, 12'ha80, vectors[27]);
    access(1, 12'h010, 1);
    wait (irq);
    transfer(0, 12'hb00, vectors[28]);
    transfer(0, 12'hb80, vectors[29]);
    $finish;
  end
endmodule
