// All that lies behind the registers: a core, and the command, the scalar and the slots that either core has.
module carryless_engine #(
    parameter LANES = 1,
    parameter FIELD = 0,
    parameter PASSES = 1
) (
    input wire clock,
    input wire reset,
    input wire [9:0] size,

    // Each of these three takes `data`: as a command, as a word of the scalar, or as half a word of a slot.
    input wire start,
    input wire scalar_write,
    input wire slot_write,
    input wire [8:0] address,
    input wire [31:0] data,
    output wire [31:0] slot_data,

    output wire busy,
    output wire finishes,
    output wire [2:0] error,
    output wire is_infinity
);
  localparam IS_SMALL = FIELD == 0, PORTS = IS_SMALL ? 2 * LANES : 1;
  // The small core works in the upper half of the memory. The wide one does not, and needs only as many cycles
  // as the scalar has words.
  localparam [8:0] FIRST_SECRET_WORD = IS_SMALL ? 9'd256 : -9'd18;

  wire takes_size, begins, ends, ends_at_infinity, is_settled, multiplies, wipe, scalar_bit, write;
  wire [1:0] kind;
  wire [2:0] outcome;
  wire [8:0] wipe_address, write_address;
  wire [9:0] bit_number;
  wire [18:0] instruction;
  wire [9*PORTS-1:0] read_addresses;
  wire [64*PORTS-1:0] read_data;
  wire [63:0] write_data;

  carryless_command #(.TAKES_INSTRUCTIONS(IS_SMALL), .FIRST_SECRET_WORD(FIRST_SECRET_WORD)) commands (
      .clock(clock),
      .reset(reset),
      .start(start),
      .command(data),
      .busy(busy),
      .finishes(finishes),
      .error(error),
      .is_infinity(is_infinity),
      .kind(kind),
      .instruction(instruction),
      .takes_size(takes_size),
      .begins(begins),
      .ends(ends),
      .outcome(outcome),
      .ends_at_infinity(ends_at_infinity),
      .is_settled(is_settled),
      .multiplies(multiplies),
      .wipe(wipe),
      .wipe_address(wipe_address)
  );

  carryless_scalar scalar (
      .clock(clock),
      .write(scalar_write),
      .write_index(address[4:0]),
      .write_data(data),
      .wipe(wipe),
      .wipe_index(wipe_address[4:0]),
      .multiplies(multiplies),
      .bit_number(bit_number),
      .scalar_bit(scalar_bit)
  );

  carryless_slots #(.PORTS(PORTS)) slots (
      .clock(clock),
      .busy(busy),
      .host_write(slot_write),
      .host_address(address),
      .host_write_data(data),
      .host_read_data(slot_data),
      .wipe(wipe),
      .wipe_address(wipe_address),
      .read_addresses(read_addresses),
      .read_data(read_data),
      .write(write),
      .write_address(write_address),
      .write_data(write_data)
  );

  carryless_core #(.LANES(LANES), .FIELD(FIELD), .PASSES(PASSES), .PORTS(PORTS)) core (
      .clock(clock),
      .reset(reset),
      .size(size),
      .kind(kind),
      .instruction(instruction),
      .takes_size(takes_size),
      .begins(begins),
      .ends(ends),
      .outcome(outcome),
      .ends_at_infinity(ends_at_infinity),
      .is_settled(is_settled),
      .wipe(wipe),
      .wipe_index(wipe_address[3:0]),
      .bit_number(bit_number),
      .scalar_bit(scalar_bit),
      .read_addresses(read_addresses),
      .read_data(read_data),
      .write(write),
      .write_address(write_address),
      .write_data(write_data)
  );
endmodule
