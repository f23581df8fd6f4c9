// Arithmetic in GF(2^m): a queue of one instruction, its schedule, and the pipeline that sums the terms.
//
//   stage 1  addresses     3  words from memory     5  products
//         2  block RAM     4  operands              6  the word to write
module carryless_binary_unit #(
    parameter LANES = 1
) (
    input wire clock,
    input wire reset,
    // Clears what the unit holds, within 16 cycles if `wipe_index` counts.
    input wire wipe,
    input wire [3:0] wipe_index,
    input wire [3:0] words,
    input wire [5:0] s,
    input wire [3:0] span,

    output wire ready,
    input wire valid,
    input wire [3:0] op,
    input wire [4:0] d,
    input wire [4:0] a,
    input wire [4:0] b,
    output wire idle,
    // The words in the last result, without its leading zeros.
    output reg [3:0] length,

    output wire [18*LANES-1:0] read_addresses,
    input wire [128*LANES-1:0] read_data,
    output reg write,
    output reg [8:0] write_address,
    output reg [63:0] write_data
);
  `include "carryless_small_codes.vh"

  // What goes down the pipeline beside the data. Index 0 is the schedule's.
  reg [8:1] busy;
  reg [5:1] closes, finishes;
  reg [3:1] folds;
  reg [4*3-1:0] ops, js;
  reg [LANES*3-1:0] lanes;
  reg [5*5-1:0] ds;
  reg [5*4-1:0] word_numbers;
  reg [3:0] word5;

  wire free, busy0, closes0, finishes0, folds0;
  wire [3:0] op0, j0;
  wire [4:0] d0, word0;
  wire [LANES-1:0] lanes0;

  reg queued, may_start;
  reg [3:0] queued_op;
  reg [4:0] queued_d, queued_a, queued_b;
  wire start = may_start && free;
  assign ready = !queued;
  assign idle = !queued && !busy0 && busy == 0;

  // Slots are compared in pairs, so that no stall depends on how the ladder's points are exchanged.
  // OP_UNALIGN writes its first word at once, and so must wait whatever it reads.
  function blocks(input is_busy, input [3:0] pair);
    blocks = is_busy && (pair == queued_a[4:1] || pair == queued_b[4:1] || queued_op == OP_UNALIGN);
  endfunction

  always @(posedge clock) begin
    if (ready) {queued_op, queued_d, queued_a, queued_b} <= {op, d, a, b};
    queued <= !reset && (queued ? !start : valid);
    may_start <= !reset && queued && !start && !blocks(busy0, d0[4:1]) &&
        !blocks(busy[1], ds[4:1]) && !blocks(busy[2], ds[9:6]) && !blocks(busy[3], ds[14:11]);
  end

  carryless_binary_schedule #(
      .LANES(LANES)
  ) schedule (
      .clock(clock),
      .reset(reset),
      .words(words),
      .span(span),
      .free(free),
      .start(start),
      .start_op(queued_op),
      .start_d(queued_d),
      .start_a(queued_a),
      .start_b(queued_b),
      .active(busy0),
      .op(op0),
      .d(d0),
      .read_addresses(read_addresses),
      .lanes(lanes0),
      .folding(folds0),
      .j(j0),
      .closes(closes0),
      .finishes(finishes0),
      .word(word0)
  );

  // OP_UNALIGN multiplies by x^(64 - s), and then drops a word.
  wire [3:0] op1 = ops[3:0], op2 = ops[7:4], op3 = ops[11:8];
  reg drops4, drops5;
  reg [5:0] exponent2;
  reg takes_sum3, squares3, multiplies3, is_one3, is_shift2;
  reg [7:0] coarse3, fine3;
  always @(posedge clock) begin
    busy <= {busy[7:1], busy0};
    closes <= {closes[4:1], closes0};
    finishes <= {finishes[4:1], finishes0};
    folds <= {folds[2:1], folds0};
    ops <= {ops[7:0], op0};
    js <= {js[7:0], j0};
    lanes <= {lanes[2*LANES-1:0], lanes0};
    ds <= {ds[19:0], d0};
    word_numbers <= {word_numbers[14:0], word0};
    if (reset) {busy, closes, finishes, lanes} <= 0;

    exponent2 <= op1 == OP_ALIGN ? s : op1 == OP_UNALIGN ? -s : 6'd0;
    is_shift2 <= !folds[1] && op1 != OP_MUL && op1 != OP_SQUARE && op1 != OP_SQUARE_SUM;
    {coarse3, fine3} <= {{7'd0, is_shift2} << exponent2[5:3], 8'd1 << exponent2[2:0]};
    takes_sum3 <= !folds[2] && (op2 == OP_ADD || op2 == OP_SQUARE_SUM);
    squares3 <= !folds[2] && (op2 == OP_SQUARE || op2 == OP_SQUARE_SUM);
    multiplies3 <= !folds[2] && op2 == OP_MUL;
    is_one3 <= op2 == OP_ONE;
    {drops4, drops5} <= {op3 == OP_UNALIGN && s != 0, drops4};
  end

  // The words above the n-th, in a RAM that can be read in the cycle after it is written.
  reg [63:0] overflow[0:15];

  wire [128*LANES-1:0] products;
  genvar k;
  generate
    for (k = 0; k < LANES; k = k + 1) begin : lane
      wire [63:0] from_a = read_data[128*k+:64], from_b = read_data[128*k+64+:64];
      reg [63:0] left, right;
      if (k == 0) begin : general
        wire [63:0] sum = takes_sum3 ? from_a ^ from_b : from_a;
        wire [63:0] folded = overflow[js[11:8]];
        integer place;
        always @(posedge clock) begin
          left <= !lanes[2*LANES] ? 64'd0 : is_one3 ? {63'd0, finishes[3]} : sum;
          for (place = 0; place < 64; place = place + 1)
            right[place] <= folds[3] & folded[place] | multiplies3 & from_b[place] |
                squares3 & sum[place] | coarse3[place/8] & fine3[place%8];
        end
      end else begin : products_only
        always @(posedge clock) {left, right} <= lanes[2*LANES+k] ? {from_a, from_b} : 128'd0;
      end
      carryless_clmul multiplier (
          .clock(clock),
          .a(left),
          .b(right),
          .product(products[128*k+:128])
      );
    end
  endgenerate

  reg [127:0] accumulator, total;
  integer term;
  always @* begin
    total = accumulator;
    for (term = 0; term < LANES; term = term + 1) total = total ^ products[128*term+:128];
  end

  // The last diagonal completes two words. The second goes out a cycle later, when the next instruction
  // can only be overflowing.
  wire [4:0] word4 = word_numbers[19:15];
  reg overflows5, flushes6, is_nonzero;
  reg [3:0] overflow_index5, length_if_nonzero;
  reg [63:0] last_word;
  always @(posedge clock) begin
    overflows5 <= wipe || word4 >= {1'b0, words} && !drops4;
    overflow_index5 <= wipe ? wipe_index : word4[3:0] - words;
    word5 <= word4[3:0] - {3'd0, drops4};
    // An open word is overwritten until it closes.
    if (overflows5) overflow[overflow_index5] <= total[127:64];

    accumulator <= wipe || finishes[5] ? 128'd0 : closes[5] ? {total[63:0], 64'd0} : total;
    last_word <= total[63:0];
    flushes6 <= !reset && finishes[5] && !drops5;
    write <= !reset && (flushes6 || closes[5] && !overflows5);
    write_data <= flushes6 ? last_word : total[127:64];
    write_address <= flushes6 ? {write_address[8:4], 4'd0} :
        {ds[24:20], word5};
  end

  // Words are written from the top, so the first that is not zero gives the length.
  reg wrote;
  always @(posedge clock) begin
    {wrote, is_nonzero} <= {write, write_data != 0};
    length_if_nonzero <= write_address[3:0] + 4'd1;
    if (wrote && (length_if_nonzero == words || length == 0))
      length <= is_nonzero ? length_if_nonzero : 4'd0;
    if (wipe) length <= 4'd0;
  end
endmodule
