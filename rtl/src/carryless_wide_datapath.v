// The wide core's registers, adder and squarers, round its multiplier. carryless_wide_line.vh names them.
//
// A line is here for two steps. In the first it reads P, from the file or from memory. In the second it computes.
module carryless_wide_datapath #(
    parameter M = 163,
    parameter PASSES = 1
) (
    input wire clock,
    input wire running,
    output wire steps,

    // The first step. A word from memory is shifted into P from below, so a value arrives with its top word first.
    input wire [3:0] reads,
    input wire loads,
    input wire loads_modulus,
    input wire is_top_word,
    input wire [63:0] loaded_word,

    // The second step. Each bit of a mask adds in one source, and the last that is named is bit 0.
    input wire [2:0] a_mask,  // H, S, P
    input wire [3:0] b_mask,  // the product, the square, H, P
    input wire accumulates,
    input wire [3:0] sum_mask,  // 1, H, S, P
    input wire [2:0] result_mask,  // the leap, the square, the sum
    input wire keeps_s,
    input wire [3:0] writes,

    output wire s_is_zero,
    input wire [3:0] stored_index,
    output wire [63:0] stored_word
);
  `include "carryless_wide_line.vh"

  function [M-1:0] only(input is_wanted, input [M-1:0] value);
    only = {M{is_wanted}} & value;
  endfunction

  reg [M-1:0] p, a, b, h, s;
  (* ram_style = "distributed" *) reg [M-1:0] file[0:15];

  wire [M-1:0] product, square, leap, shifted;
  wire [M-1:0] sum = only(sum_mask[0], p) ^ only(sum_mask[1], s) ^ only(sum_mask[2], h) ^ {{M - 1{1'b0}}, sum_mask[3]};
  wire [M-1:0] result = only(result_mask[0], sum) ^ only(result_mask[1], square) ^ only(result_mask[2], leap);
  assign s_is_zero = s == 0;

  carryless_wide_multiplier #(.M(M), .PASSES(PASSES)) multiplier (
      .clock(clock),
      .running(running),
      .steps(steps),
      .a(a),
      .b(b),
      .product(product)
  );
  carryless_squarer #(.M(M)) squarer (.value(sum), .power(square));
  carryless_squarer #(.M(M), .TIMES(LEAP)) squarers (.value(s), .power(leap));

  // A value is reduced as it is loaded, so any words stand for an element, as in the small core. A modulus gets
  // its term x^M, and then comes out as 0 only if it is the field's.
  localparam [63:0] TOP_TERM = 64'd1 << M % 64;
  wire [63:0] word = loads_modulus && is_top_word ? loaded_word & TOP_TERM - 1 | TOP_TERM : loaded_word;
  carryless_reducer #(.M(M)) loader (.value({{M - 64{1'b0}}, only(!is_top_word, p), word}), .reduced(shifted));

  wire [1023:0] words = {{1024 - M{1'b0}}, p};
  assign stored_word = words[64*stored_index+:64];

  always @(posedge clock)
    if (steps) begin
      p <= loads ? shifted : file[reads];
      a <= only(a_mask[0], p) ^ only(a_mask[1], s) ^ only(a_mask[2], h);
      b <= only(b_mask[0], p) ^ only(b_mask[1], h) ^ only(b_mask[2], square) ^ only(b_mask[3], product);
      h <= only(accumulates, h) ^ product;
      if (!keeps_s) s <= result;
      file[writes] <= result;
    end
endmodule
