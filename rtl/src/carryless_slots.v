// Shares the memory between the host, the wipe and a core. The core has it while `busy`, and reads take two cycles.
module carryless_slots #(
    parameter PORTS = 2
) (
    input wire clock,
    input wire busy,

    // The host counts in halves of words.
    input wire host_write,
    input wire [8:0] host_address,
    input wire [31:0] host_write_data,
    output wire [31:0] host_read_data,

    input wire wipe,
    input wire [8:0] wipe_address,

    input wire [9*PORTS-1:0] read_addresses,
    output wire [64*PORTS-1:0] read_data,
    input wire write,
    input wire [8:0] write_address,
    input wire [63:0] write_data
);
  reg [8:0] other_address;
  reg [31:0] other_data;
  reg [1:0] other_halves;
  always @(posedge clock) begin
    other_address <= wipe ? wipe_address : {1'b0, host_address[8:1]};
    other_data <= host_write && !wipe ? host_write_data : 32'd0;
    other_halves <= wipe ? 2'b11 : {1'b0, host_write} << host_address[0];
  end
  assign host_read_data = host_address[0] ? read_data[63:32] : read_data[31:0];

  reg [9*PORTS-1:0] addresses;
  always @* begin
    addresses = read_addresses;
    if (!busy) addresses[8:0] = {1'b0, host_address[8:1]};
  end

  carryless_memory #(.PORTS(PORTS)) memory (
      .clock(clock),
      .write_halves(other_halves | {2{write}}),
      .write_address(write ? write_address : other_address),
      .write_data(write ? write_data : {2{other_data}}),
      .read_addresses(addresses),
      .read_data(read_data)
  );
endmodule
