// The small core's dual-field processor: a unit for each kind of field, which share the ports of the memory.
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
    input wire [3:0] wipe_index,

    output reg [18*LANES-1:0] read_addresses,
    input wire [128*LANES-1:0] read_data,
    output wire write,
    output wire [8:0] write_address,
    output wire [63:0] write_data
);
  wire binary_idle, binary_write, prime_idle, prime_write;
  wire [8:0] binary_address, prime_address;
  wire [63:0] binary_data, prime_data;
  wire [18*LANES-1:0] binary_reads;
  wire [17:0] prime_reads;

  reg starts_prime, prime_reads_memory, wipes;
  reg [18:0] prime_instruction;
  reg [3:0] wiped_index;
  always @(posedge clock) begin
    starts_prime <= !reset && valid && op[3];
    if (valid || reset) prime_instruction <= reset ? 19'd0 : {op, d, a, b};
    prime_reads_memory <= !prime_idle;
    {wipes, wiped_index} <= {wipe, wipe_index};
  end
  assign idle = binary_idle && prime_idle && !starts_prime;

  always @* begin
    read_addresses = binary_reads;
    if (prime_reads_memory) read_addresses[17:0] = prime_reads;
  end
  assign write = binary_write || prime_write;
  assign {write_address, write_data} = binary_write ? {binary_address, binary_data} : {prime_address, prime_data};

  carryless_binary_unit #(
      .LANES(LANES)
  ) binary_unit (
      .clock(clock),
      .reset(reset),
      .wipe(wipes),
      .wipe_index(wiped_index),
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
