// A core and a memory that may do anything, so that what is proved of the wrapper holds with either real core.
// Each gathers its inputs in `heard`, and takes its outputs from `said`. wrapper.v reaches both by name.
/* verilator lint_off DECLFILENAME */
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */
module carryless_core #(
    parameter LANES = 1,
    parameter FIELD = 0,
    parameter PASSES = 1,
    parameter PORTS = 2
) (
    input wire clock, reset, begins, wipe, scalar_bit,
    input wire [9:0] size,
    input wire [1:0] kind,
    input wire [18:0] instruction,
    input wire [3:0] wipe_index,
    input wire [64*PORTS-1:0] read_data,
    output wire takes_size, ends, ends_at_infinity, is_settled, write,
    output wire [2:0] outcome,
    output wire [9:0] bit_number,
    output wire [9*PORTS-1:0] read_addresses,
    output wire [8:0] write_address,
    output wire [63:0] write_data
);
  wire [37+64*PORTS:0] heard = {reset, begins, wipe, size, kind, instruction, wipe_index, read_data};
  wire [90+9*PORTS:0] said;
  assign {takes_size, ends, ends_at_infinity, is_settled, write, outcome, bit_number, read_addresses, write_address,
          write_data} = said;
endmodule

module carryless_memory #(
    parameter PORTS = 2
) (
    input wire clock,
    input wire [1:0] write_halves,
    input wire [8:0] write_address,
    input wire [63:0] write_data,
    input wire [9*PORTS-1:0] read_addresses,
    output wire [64*PORTS-1:0] read_data
);
  wire [74+9*PORTS:0] heard = {write_halves, write_address, write_data, read_addresses};
  wire [64*PORTS-1:0] said;
  assign read_data = said;
endmodule
