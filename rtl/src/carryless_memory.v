// 512 words, with one port to write and many to read. Each read port is a copy in block RAM, and gives its
// word two cycles after the address. A word that is read as it is written is undefined.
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
  genvar k;
  generate
    for (k = 0; k < 2 * PORTS; k = k + 1) begin : half
      (* no_rw_check, ram_style = "block" *) reg [31:0] words[0:511];
      reg [31:0] fetched, settled;
      always @(posedge clock) begin
        if (write_halves[k%2]) words[write_address] <= write_data[32*(k%2)+:32];
        fetched <= words[read_addresses[9*(k/2)+:9]];
        settled <= fetched;
      end
      assign read_data[32*k+:32] = settled;
    end
  endgenerate
endmodule
