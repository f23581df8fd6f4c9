// The scalar, in a RAM of its own. All that leaves it is one bit, and only while a multiplication runs.
module carryless_scalar (
    input wire clock,
    input wire write,
    input wire [4:0] write_index,
    input wire [31:0] write_data,

    // Index 31 wipes the first word, and so on down. The 18 words in use are thus the last to be wiped.
    input wire wipe,
    input wire [4:0] wipe_index,

    // The bit is there a cycle after its number.
    input wire multiplies,
    input wire [9:0] bit_number,
    output wire scalar_bit
);
  reg [31:0] words[0:31];
  reg [31:0] word;
  always @(posedge clock) begin
    if (wipe || write) words[wipe ? ~wipe_index : write_index] <= wipe ? 32'd0 : write_data;
    word <= multiplies ? words[bit_number[9:5]] : 32'd0;
  end
  assign scalar_bit = word[bit_number[4:0]];
endmodule
