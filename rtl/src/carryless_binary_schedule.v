// Turns each instruction in GF(2^m) into terms, one set a cycle.
//
// Elements have n words, and are kept modulo f * x^s = x^(64n) + TAIL. A product is summed a diagonal at a
// time, from the top: diagonal k has the products a[i] * b[j] with i + j = k, and closing it completes word
// k + 1. A word above the n-th is not stored but folded, as in Shen, Jin and You's unbalanced reduction:
// diagonal k also has TAIL[i] * word[n + j]. From the top down, each such word is folded just once.
module carryless_binary_schedule #(
    parameter LANES = 1
) (
    input wire clock,
    input wire reset,
    input wire [3:0] words,
    // The words of TAIL, which must be fewer than `words`.
    input wire [3:0] span,

    // An instruction may start in any cycle that is `free`.
    output wire free,
    input wire start,
    input wire [3:0] start_op,
    input wire [4:0] start_d,
    input wire [4:0] start_a,
    input wire [4:0] start_b,

    output reg active,
    output reg [3:0] op,
    output reg [4:0] d,
    output reg [18*LANES-1:0] read_addresses,

    // This cycle's terms, whose addresses follow in the next.
    output reg [LANES-1:0] lanes,
    output reg folding,
    output reg [3:0] j,
    output wire closes,
    output wire finishes,
    // The word that is being completed.
    output reg [4:0] word
);
  `include "carryless_codes.vh"

  localparam [3:0] STRIDE = LANES[3:0];

  reg [4:0] a, b;
  reg is_mul, is_square, may_fold;
  // On this diagonal i goes up from `low`, and j down from `high`. In a linear operation `high` is 0.
  reg [3:0] low, high, i;
  reg has_folds, is_last;
  // A word can be folded three cycles after it closes. These count the closed ones down to word n.
  reg [3:0] open_words, open_words_before, unready;

  wire starts_square = start_op == OP_SQUARE || start_op == OP_SQUARE_SUM;
  wire starts_product = starts_square || start_op == OP_MUL;
  wire [3:0] top = words - 4'd1;
  wire [3:0] next_low = low == 0 ? 4'd0 : low - 4'd1;
  wire [3:0] next_high = low == 0 ? high - 4'd1 : high;

  wire waits = folding && j < unready;
  wire ends_products = !is_mul || j < low + STRIDE;
  wire ends_folds = j == 0 || i + 4'd1 == span;
  assign closes = active && (folding ? !waits && ends_folds : ends_products && !has_folds);
  assign finishes = closes && is_last;
  assign free = !active || finishes;

  always @(posedge clock) begin
    {open_words_before, unready} <= {open_words, open_words_before};
    if (closes) begin
      {low, high, i, j} <= {next_low, next_high, next_low, next_high};
      word <= word - 5'd1;
      folding <= 1'b0;
      has_folds <= may_fold && low <= span && span != 0;
      is_last <= word == 2;
      if (open_words != 0) open_words <= open_words - 4'd1;
    end else if (folding) begin
      if (!waits) {i, j} <= {i + 4'd1, j - 4'd1};
    end else if (ends_products) begin
      {folding, i, j} <= {1'b1, low, high};
    end else begin
      {i, j} <= {i + STRIDE, j - STRIDE};
    end

    if (free) begin
      {op, d, a, b} <= {start_op, start_d, start_a, start_b};
      is_mul <= start_op == OP_MUL;
      is_square <= starts_square;
      may_fold <= starts_product || start_op == OP_ALIGN;
      {low, i} <= {2{top}};
      {high, j} <= {2{starts_product ? top : 4'd0}};
      word <= starts_product ? {top, 1'b1} : {1'b0, words};
      {open_words, open_words_before, unready} <= {3{starts_product ? words : 4'd1}};
      {folding, has_folds, is_last} <= 3'b0;
    end
    active <= !reset && (start || !free);
  end

  // A square has only a[k/2]^2, on the even diagonals.
  wire [3:0] index = is_square ? word[4:1] : i;
  integer lane;
  always @* begin
    for (lane = 1; lane < LANES; lane = lane + 1)
      lanes[lane] = active && is_mul && !folding && j >= low + lane[3:0];
    lanes[0] = active && (folding ? !waits : !is_square || word[0]);
  end

  integer port;
  always @(posedge clock) begin
    for (port = 1; port < LANES; port = port + 1)
      read_addresses[18*port+:18] <= {b, j - port[3:0], a, i + port[3:0]};
    read_addresses[17:0] <= {b, is_mul ? j : index, folding ? {TAIL, i} : {a, index}};
  end
endmodule
