// The dual-field processor: a unit for each kind of field, and the memory that they share with the host.
module carryless_processor #(
    parameter LANES = 1
) (
    input wire clock,
    input wire reset,
    input wire [3:0] words,
    input wire [5:0] s,
    input wire [3:0] span,

    // An instruction is taken when both are high. One in GF(p) must have the processor to itself.
    output wire ready,
    input wire valid,
    input wire [3:0] op,
    input wire [4:0] d,
    input wire [4:0] a,
    input wire [4:0] b,
    output wire idle,
    output wire [3:0] length,

    input wire wipe,
    input wire [8:0] wipe_address,

    // The host counts in halves of words. It has the memory unless `busy`, and reads take two cycles.
    input wire busy,
    input wire host_write,
    input wire [8:0] host_address,
    input wire [31:0] host_write_data,
    output wire [31:0] host_read_data
);
  wire binary_idle, binary_write, prime_idle, prime_write;
  wire [8:0] binary_address, prime_address;
  wire [63:0] binary_data, prime_data;
  wire [18*LANES-1:0] binary_reads;
  wire [17:0] prime_reads;
  wire [128*LANES-1:0] read_data;

  reg starts_prime, prime_reads_memory, wipes;
  reg [18:0] prime_instruction;
  reg [8:0] other_address;
  reg [31:0] other_data;
  reg [1:0] other_halves;
  always @(posedge clock) begin
    starts_prime <= !reset && valid && op[3];
    if (valid || reset) prime_instruction <= reset ? 19'd0 : {op, d, a, b};
    prime_reads_memory <= !prime_idle;
    wipes <= wipe;
    other_address <= wipe ? wipe_address : {1'b0, host_address[8:1]};
    other_data <= wipe ? 32'd0 : host_write_data;
    other_halves <= wipe ? 2'b11 : {1'b0, host_write} << host_address[0];
  end
  assign idle = binary_idle && prime_idle && !starts_prime;
  assign host_read_data = host_address[0] ? read_data[63:32] : read_data[31:0];

  reg [18*LANES-1:0] read_addresses;
  always @* begin
    read_addresses = binary_reads;
    if (prime_reads_memory) read_addresses[17:0] = prime_reads;
    if (!busy) read_addresses[8:0] = {1'b0, host_address[8:1]};
  end

  carryless_memory #(
      .PORTS(2 * LANES)
  ) memory (
      .clock(clock),
      .write_halves(other_halves | {2{binary_write || prime_write}}),
      .write_address(binary_write ? binary_address : prime_write ? prime_address : other_address),
      .write_data(binary_write ? binary_data : prime_write ? prime_data : {2{other_data}}),
      .read_addresses(read_addresses),
      .read_data(read_data)
  );

  carryless_binary_unit #(
      .LANES(LANES)
  ) binary_unit (
      .clock(clock),
      .reset(reset),
      .wipe(wipes),
      .wipe_index(other_address[3:0]),
      .words(words),
      .s(s),
      .span(span),
      .ready(ready),
      .valid(valid && !op[3]),
      .op(op),
      .d(d),
      .a(a),
      .b(b),
      .idle(binary_idle),
      .length(length),
      .read_addresses(binary_reads),
      .read_data(read_data),
      .write(binary_write),
      .write_address(binary_address),
      .write_data(binary_data)
  );

  carryless_prime_unit prime_unit (
      .clock(clock),
      .reset(reset),
      .words(words),
      .start(starts_prime),
      .op(prime_instruction[18:15]),
      .d(prime_instruction[14:10]),
      .a(prime_instruction[9:5]),
      .b(prime_instruction[4:0]),
      .idle(prime_idle),
      .read_addresses(prime_reads),
      .read_data(read_data[127:0]),
      .write(prime_write),
      .write_address(prime_address),
      .write_data(prime_data)
  );
endmodule
